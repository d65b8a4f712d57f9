// Reading sources as chunks of whole lines.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <utility>

#include "io/file.hpp"
#include "logweld/byte_buffer.hpp"
#include "logweld/io/sources.hpp"

namespace logweld::io {

struct chunk {
  /// One or more lines of one source. A line past the size limit is cut short, but not to within the limit.
  byte_buffer lines;
  const source* from = nullptr;
  std::uint64_t bytes_read = 0;  ///< Of all sources so far.
  bool starts = false;           ///< It has its source's first line.
  bool ends = false;             ///< It has its source's last line. Reliable only if `file_edges::last` is not 0.
};

/// How many lines at each end of a source must come in one chunk, if the source has so many.
struct file_edges {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Small enough for a chunk and its output to stay in a core's own cache.
inline constexpr std::size_t usual_read_size = std::size_t{256} << 10U;

struct read_settings {
  file_edges edges{};
  std::size_t size = usual_read_size;
  /// Once a stop is requested, reading throws std::runtime_error.
  std::stop_token stop{};
};

class chunk_reader {
 public:
  chunk_reader(std::span<const source> sources, read_settings settings)
      : sources_(sources), settings_(std::move(settings)) {}

  /// False at the end, or once cancelled. From a pipe it returns as soon as one line is whole and the edges allow.
  bool next(chunk& out);

  /// May be called from any thread.
  void cancel() { cancelled_ = true; }

 private:
  void read_with_edges(chunk& out);
  void read_lines(byte_buffer& lines);
  std::string_view read_more(byte_buffer& lines);

  std::span<const source> sources_;  ///< The open one and those after it.
  read_settings settings_;
  std::optional<file> open_;
  byte_buffer held_back_;   ///< The lines that may be the last.
  byte_buffer unfinished_;  ///< The start of the next line.
  bool after_cr_ = false;
  std::uint64_t bytes_read_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace logweld::io
