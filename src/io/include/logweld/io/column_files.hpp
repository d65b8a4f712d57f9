// Reading log files as Arrow columns, on several threads, in order and in bounded memory. Link logweld::io.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "logweld/arrow.hpp"
#include "logweld/column_options.hpp"
#include "logweld/counters.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/log_options.hpp"

namespace logweld::io {

/// The calls come one at a time, from any thread, in the order of the input. A bad line is reported before the batch
/// that lacks it. A call that throws ends the job.
struct column_sink {
  /// Good lines, as column_parser gives them, and the counters up to the last of them.
  std::function<void(arrow_array, const counters&)> on_batch;
  source_reject_handler on_reject;
};

struct column_report {
  counters counts;
  std::vector<std::string> unmatched_columns;
};

/// The DDL that all the good lines fit. Throws option_error, also for a source that could not be read again.
std::string infer_schema(std::span<const source> sources, const log_options& options, const std::stop_token& stop = {});

/// The schema of the batches. Throws option_error as read_columns() would.
arrow_schema schema_of(const log_options& lines, const column_options& options);

/// 0 `threads` means one for each core, up to 8. Throws option_error, and std::runtime_error if a source cannot be read
/// or a stop is requested.
column_report read_columns(std::span<const source> sources, const log_options& lines, const column_options& options,
                           const column_sink& sink, std::size_t threads = 0, const std::stop_token& stop = {});

}  // namespace logweld::io
