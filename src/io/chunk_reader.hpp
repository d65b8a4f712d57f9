// Reading sources as chunks of whole lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "io/source_queue.hpp"
#include "logweld/byte_buffer.hpp"
#include "logweld/io/sources.hpp"

namespace logweld::io {

struct chunk {
  /// One or more lines of one source. A line past the size limit is cut short, but not to within the limit.
  byte_buffer lines;
  const source* from = nullptr;
  std::uint64_t bytes_read = 0;  ///< Of all sources so far.
  bool starts = false;           ///< It has its source's first line.
  bool ends = false;             ///< It has its source's last line. It may have anyway if `file_edges::last` is 0.
};

/// How many lines at each end of a source must come in one chunk, if the source has so many.
struct file_edges {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// No more is gathered in a chunk to get the lines that decide.
inline constexpr std::size_t most_gathered = std::size_t{256} << 20U;

class chunk_reader {
 public:
  /// Throws option_error.
  chunk_reader(std::span<const source> sources, const text_settings& settings, file_edges edges = {})
      : queue_(sources, settings), edges_(edges) {}

  /// False at the end. From a pipe it returns as soon as one line is whole and the edges allow.
  bool next(chunk& out);

  /// Adds more lines to the latest chunk, which does not end its source, and returns them.
  std::string_view extend(chunk& latest);

  source_queue& queue() { return queue_; }

 private:
  void gather(chunk& out, std::size_t count);
  std::size_t read_lines(byte_buffer& lines);

  source_queue queue_;
  file_edges edges_;
  const source* open_ = nullptr;
  byte_buffer held_back_;   ///< The lines that may be the last.
  byte_buffer unfinished_;  ///< The start of the next line.
  bool after_cr_ = false;
};

}  // namespace logweld::io
