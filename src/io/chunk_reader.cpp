#include "io/chunk_reader.hpp"

#include <stdexcept>
#include <utility>

#include "logweld/detail/lines.hpp"
#include "logweld/limits.hpp"

namespace logweld::io {
namespace {

/// Keeps what decides the fate of the line at `start`, which has not ended yet, and so bounds its memory.
void shorten(byte_buffer& lines, std::size_t start) {
  const std::string_view line = lines.view().substr(start);
  const std::string_view text = detail::without_debris(line);
  if (line.size() - text.size() > usual_read_size) {
    // One NUL stands for them all, so that the line still counts if nothing follows.
    char* const first = lines.end() - line.size();
    *first = '\0';
    lines.commit(std::ranges::copy(text, first + 1).out);
  } else if (text.size() > max_line_size) {
    lines.commit(text.data() + max_line_size + 1);
  }
}

}  // namespace

bool chunk_reader::next(chunk& out) {
  do {
    out.starts = open_ == nullptr;
    if (out.starts) open_ = queue_.advance();
    if (open_ == nullptr) return false;
    out.from = open_;
    out.lines.assign(held_back_.view());
    gather(out, out.starts ? edges_.first + edges_.last + 1 : 1);

    std::string_view lines = out.lines.view();
    held_back_.assign(detail::take_last_lines(lines, out.ends ? 0 : edges_.last));
    out.lines.truncate(lines.size());
  } while (out.lines.size() == 0);
  return true;
}

void chunk_reader::gather(chunk& out, std::size_t count) {
  for (std::string_view more = extend(out); !out.ends; more = extend(out)) {
    for (; count != 0 && !more.empty(); --count) detail::take_lines(more, 0);
    if (count == 0) return;
    if (out.lines.size() < most_gathered) continue;
    throw std::runtime_error(fmt::format("{}: the lines at its start, which decide how it is read, are over {} MiB",
                                         out.from->name(), most_gathered >> 20U));
  }
}

std::string_view chunk_reader::extend(chunk& latest) {
  const std::size_t start = read_lines(latest.lines);
  latest.ends = open_ == nullptr;
  latest.bytes_read = queue_.bytes_read();
  return latest.lines.view().substr(start);
}

/// Returns where the new lines start.
std::size_t chunk_reader::read_lines(byte_buffer& lines) {
  std::size_t start = lines.size();
  lines.append(unfinished_.view());
  unfinished_.clear();
  for (std::string_view fresh; !(fresh = queue_.read(lines)).empty(); shorten(lines, start)) {
    // The LF of a CRLF that the last read cut in two. It stays if its CR is here too.
    if (std::exchange(after_cr_, fresh.ends_with('\r')) && fresh.starts_with('\n')) {
      fresh = start == 0 ? lines.assign(fresh.substr(1)) : fresh.substr(1);
      start += start == 0 ? 0 : 1;
    }
    if (const std::size_t end = detail::find_last_line_end(fresh); end != std::string_view::npos) {
      unfinished_.assign(fresh.substr(end + 1));
      lines.commit(fresh.data() + end + 1);
      return start;
    }
  }
  open_ = nullptr;
  after_cr_ = false;
  return start;
}

}  // namespace logweld::io
