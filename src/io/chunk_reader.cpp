#include "io/chunk_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <stdexcept>
#include <utility>

#include "logweld/detail/lines.hpp"
#include "logweld/limits.hpp"

namespace logweld::io {
namespace {

/// Keeps what decides the fate of a line that has not ended yet, and so bounds its memory.
void shorten(byte_buffer& line) {
  const std::string_view text = detail::without_debris(line.view());
  if (line.size() - text.size() > usual_read_size) {
    // One NUL stands for them all, so that the line still counts if nothing follows.
    char* const start = line.end() - line.size();
    *start = '\0';
    line.commit(std::ranges::copy(text, start + 1).out);
  } else if (text.size() > max_line_size) {
    line.commit(text.data() + max_line_size + 1);
  }
}

}  // namespace

bool chunk_reader::next(chunk& out) {
  out.lines.clear();
  while (out.lines.size() == 0 && !sources_.empty() && !cancelled_) {
    out.from = &sources_.front();
    out.starts = !open_;
    if (out.starts) {
      open_.emplace(out.from->path == "-" ? file::standard(STDIN_FILENO) : file::open(out.from->path, O_RDONLY));
    }
    (out.starts && settings_.edges.first != 0) || settings_.edges.last != 0 ? read_with_edges(out)
                                                                            : read_lines(out.lines);
    out.ends = !open_;
  }
  out.bytes_read = bytes_read_;
  return out.lines.size() != 0 && !cancelled_;
}

void chunk_reader::read_with_edges(chunk& out) {
  out.lines.assign(held_back_.view());
  byte_buffer more;
  for (std::size_t wanted = out.starts ? settings_.edges.first + settings_.edges.last + 1 : 1; wanted != 0 && open_;) {
    read_lines(more);
    for (std::string_view rest = more.view(); wanted != 0 && !rest.empty(); --wanted) detail::take_lines(rest, 0);
    out.lines.append(more.view());
    // An LF that comes next is an empty line's, and must not pair with this CR.
    if (more.view().ends_with('\r')) out.lines.append("\n");
  }
  std::string_view lines = out.lines.view();
  held_back_.assign(detail::take_last_lines(lines, open_ ? settings_.edges.last : 0));
  out.lines.commit(lines.data() + lines.size());
}

void chunk_reader::read_lines(byte_buffer& lines) {
  lines.assign(unfinished_.view());
  unfinished_.clear();
  for (std::string_view fresh; !(fresh = read_more(lines)).empty(); shorten(lines)) {
    // The LF of a CRLF that the last read cut in two.
    if (std::exchange(after_cr_, fresh.ends_with('\r')) && fresh.starts_with('\n'))
      fresh = lines.assign(fresh.substr(1));
    if (const std::size_t end = detail::find_last_line_end(fresh); end != std::string_view::npos) {
      unfinished_.assign(fresh.substr(end + 1));
      lines.commit(fresh.data() + end + 1);
      return;
    }
  }
  open_.reset();
  sources_ = sources_.subspan(1);
  after_cr_ = false;
}

std::string_view chunk_reader::read_more(byte_buffer& lines) {
  const file& input = open_.value();  // NOLINT(bugprone-unchecked-optional-access): next() opened it
  const bool may_block = !sources_.front().id;
  do {
    if (settings_.stop.stop_requested()) throw std::runtime_error("the job was stopped");
    if (cancelled_) return {};
  } while (may_block && !input.await_input(std::chrono::milliseconds(100)));
  char* const start = lines.prepare(settings_.size);
  const std::size_t size = input.read_some(start, settings_.size);
  lines.commit(start + size);
  bytes_read_ += size;
  return {start, size};
}

}  // namespace logweld::io
