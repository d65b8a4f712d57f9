// Parsing log files on several threads, in order and in bounded memory. Link logweld::io.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "logweld/counters.hpp"
#include "logweld/io/compression.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/log_options.hpp"
#include "logweld/result.hpp"

namespace logweld::io {

/// The calls come one at a time, from any thread, each kind in the order of the input. One that throws ends the job.
struct parse_sink {
  /// Whole lines of JSON. With `packing`, each call's are one member of that format.
  std::function<void(std::string_view)> on_json;
  source_reject_handler on_reject;
  progress_handler on_progress{};
  compression packing = compression::none;
};

/// Throws option_error as parse_files() would, so that a caller can find out before it touches its outputs.
void check_options(const log_options& options);

/// With no `separator`, each file's first lines decide it. 0 `threads` means one for each core, up to 8. Throws
/// option_error, and std::runtime_error if a source cannot be read.
counters parse_files(std::span<const source> sources, const log_options& options, const parse_sink& sink,
                     std::size_t threads = 0);

}  // namespace logweld::io
