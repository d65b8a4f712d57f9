// Parsing log lines a window at a time.
//
// 1. Gather: each line's header is written as JSON, and its payload is laid on a tape.
// 2. The first tier reads the whole tape at once.
// 3. The caller takes each run of plain lines, as JSON or as columns. Any other line takes the general path, in turn.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/json_walk.hpp"
#include "logweld/detail/line_window.hpp"
#include "logweld/detail/lines.hpp"
#include "logweld/detail/plain_header.hpp"
#include "logweld/detail/record_reader.hpp"
#include "logweld/detail/tape_reader.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

/// Lines `first` to just before `last` of a window.
struct line_run {
  std::size_t first, last;

  std::size_t size() const { return last - first; }
};

class window_parser {
 public:
  /// Throws option_error.
  window_parser(const log_options& options, const backend& backend)
      : backend_(backend),
        reader_(options, backend),
        plain_(options, reader_),
        first_tier_(backend),
        window_(options.encoding, backend) {
    for (const std::string& name : reader_.current().names) first_tier_.reserve_key(name);
  }

  const record_reader& reader() const { return reader_; }

  /// The general path, into reader().current(), for a line of the window.
  bool read_general(std::string_view line, reject& error) { return window_.check(error) && reader_.read(line, error); }

  /// The same for a line as the user gave it.
  bool read_alone(std::string_view line, reject& error) {
    return window_.decoder().decode(line, error) && reader_.read(line, error);
  }

  /// Makes the first of `lines`, which are a buffer or a span of rows, the window, and removes them.
  template <class Lines>
  void take(Lines& lines) {
    is_whole_ = window_.take(lines);
    tape_.upcoming = lines.empty() ? nullptr : start_of(lines);
  }

  /// Steps 1 and 2, which the calls that go through the window need.
  void scan() {
    if (!is_whole_) return tape_.verdicts.assign(1, verdict::declined);
    if (has_usual_header()) {
      backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { gather<Simd, true>(); });
    } else {
      backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { gather<Simd, false>(); });
    }
    first_tier_.read(tape_);
    // The scan has checked the payloads' text.
    if (!is_utf8(drops_text() ? window_.text() : headers_.view())) decline_bad_text();
  }

  template <class Lines>
  void read(Lines& lines) {
    take(lines);
    scan();
  }

  std::size_t size() const { return is_whole_ ? window_.ends().size() : 1; }

  std::string_view line(std::size_t i) const { return is_whole_ ? window_.line(i) : window_.text(); }

  /// Whether a caller may go through lines() itself, with write_header(), instead of a scan.
  bool suits_shapes() const { return is_whole_ && plain_.usable(); }
  const line_window& lines() const { return window_; }
  const char* upcoming() const { return tape_.upcoming; }

  // As in plain_header.
  bool has_usual_header() const { return plain_.usual(); }
  bool drops_text() const { return plain_.drops_text(); }
  std::size_t header_size_bound() const { return plain_header::size_bound(reader_.layout().size()); }
  template <class Simd, bool Usual>
  LOGWELD_INLINE const char* write_header(std::string_view line, char*& out, std::int64_t& first_time) {
    return plain_.write<Simd, Usual>(line, out, first_time, reader_);
  }

  /// Goes through the window in order, calling `plain(line_run)` or, for a line that is not plain, `general(i, line)`.
  template <class Plain, class General>
  LOGWELD_INLINE void for_each_run(const Plain& plain, const General& general) const {
    const std::vector<verdict>& verdicts = tape_.verdicts;
    for (std::size_t first = 0, last = 0; first < size(); first = ++last) {
      while (last < size() && verdicts[last] == verdict::plain) ++last;
      if (last != first) plain(line_run{first, last});
      if (last != size()) general(last, line(last));
    }
  }

  /// Calls `visit(header, payload)` for each line. The header is JSON members, each after a comma. Both are padded.
  template <class Visit>
  LOGWELD_INLINE void for_each_line(line_run run, const Visit& visit) const {
    const std::uint32_t* const header_ends = header_ends_.data();
    const std::uint32_t* const object_ends = tape_.ends.data();
    const char* const headers = headers_.view().data();
    const char* const objects = tape_.text.view().data();
    const char* header = headers + (run.first == 0 ? 0 : header_ends[run.first - 1]);
    const char* object = objects + (run.first == 0 ? 0 : object_ends[run.first - 1]);
    for (std::size_t i = run.first; i < run.last; ++i) {
      const char* const header_end = headers + header_ends[i];
      const char* const object_end = objects + object_ends[i];
      visit(between(header, header_end), between(object, object_end));
      header = header_end;
      object = object_end;
    }
  }

  /// The size of all that for_each_line() gives.
  std::size_t scanned_size() const { return headers_.size() + tape_.text.size(); }

  /// Each line's first time field, if the layout has one.
  std::span<const std::int64_t> times(line_run run) const { return std::span(times_).subspan(run.first, run.size()); }

  /// Calls `visit(i, member, value)` for each header member of each line, with the value as padded JSON.
  template <class Simd, class Visit>
  LOGWELD_INLINE void for_each_header_value(line_run run, const Visit& visit) const {
    const std::span<const header_member> members = reader_.current().header;
    std::size_t i = run.first;
    for_each_line(run, [&](std::string_view header, std::string_view /*payload*/) LOGWELD_INLINE {
      const char* end = header.data();
      for (std::size_t member = 0; member < members.size(); ++member) {
        const char* const start = end + members[member].value_offset();
        if (member + 1 == members.size()) {
          end = header.data() + header.size();
        } else {
          end = *start == '"' ? json_walk<Simd>::skip_value(start) : json_walk<Simd>::template find<','>(start);
        }
        visit(i, member, between(start, end));
      }
      ++i;
    });
  }

  /// Calls `visit(i, key, value)` for each top-level member of each payload, as written. What it gives for a line that
  /// is not plain may be read, but has no meaning. Call it at most once after read().
  template <class Visit>
  LOGWELD_INLINE void for_each_member(const Visit& visit) {
    if (!is_whole_) return;
    const std::span<const std::uint32_t> quotes = first_tier_.key_quotes();
    const char* const text = tape_.text.view().data();
    const std::uint32_t* const ends = tape_.ends.data();
    // One loop serves all lines, since a loop for each would end unpredictably.
    for (std::size_t at = 0, i = 0; at < quotes.size(); at += 2) {
      const std::uint32_t opening = quotes[at];
      const std::uint32_t closing = quotes[at + 1];
      const std::uint32_t next = at + 2 < quotes.size() ? quotes[at + 2] : UINT32_MAX;
      LOGWELD_SHORT_LOOP
      while (opening >= ends[i]) [[unlikely]] {
        ++i;
      }
      const std::uint32_t end = ends[i];
      visit(i, between(text + opening + 1, text + closing),
            std::string_view(text + closing + 2, std::min(next, end) - closing - 3));
      i += next >= end ? 1 : 0;
    }
  }

 private:
  static const char* start_of(std::string_view lines) { return lines.data(); }
  static const char* start_of(std::span<const std::string_view> rows) { return rows.front().data(); }

  /// Gives each line one header, and one object on the tape.
  template <class Simd, bool Usual>
  LOGWELD_INLINE void gather() {
    const std::string_view window = window_.text();
    const offset_list line_ends = window_.ends();
    header_ends_.resize(line_ends.size());
    tape_.ends.resize(line_ends.size());
    times_.resize(line_ends.size());
    std::uint32_t* const header_ends = header_ends_.data();
    std::uint32_t* const object_ends = tape_.ends.data();
    std::int64_t* const times = times_.data();
    headers_.clear();
    tape_.text.clear();
    char* const objects = tape_.text.prepare(declined_object.size() * window.size());
    char* object = objects;
    const bool usable = Usual || plain_.usable();
    const std::size_t header_bound = header_size_bound();
    const char* line = window.data();
    for (std::size_t i = 0; i < line_ends.size(); ++i) {
      const char* const end = window.data() + line_ends[i];
      char* header = headers_.prepare(header_bound);
      const char* const payload = usable ? write_header<Simd, Usual>(between(line, end), header, times[i]) : nullptr;
      if (payload != nullptr && *payload == '{' && end[-1] == '}') [[likely]] {
        headers_.commit(header);
        object = simd::copy_padded<Simd>(between(payload, end), object);
      } else {
        object = gather_general(between(line, end), object);
        times[i] = reader_.current().first_time.value_or(0);
      }
      header_ends[i] = static_cast<std::uint32_t>(headers_.size());
      object_ends[i] = static_cast<std::uint32_t>(object - objects);
      line = window_.next_line(end);
    }
    tape_.text.commit(object);
  }

  LOGWELD_NOINLINE char* gather_general(std::string_view line, char* object) {
    const record& record = reader_.current();
    std::string_view payload;
    const bool good = reader_.read_header(line, payload, error_) && (!record.has_payload || has_braces(payload));
    if (good) headers_.commit(record.write_header(headers_.prepare(record.header_size_bound())));
    if (!good || !record.has_payload) payload = good ? "{}" : declined_object;
    return std::ranges::copy(payload, object).out;
  }

  LOGWELD_COLD void decline_bad_text() {
    for (std::size_t i = 0; i < tape_.verdicts.size(); ++i) {
      if (!is_utf8(window_.line(i))) tape_.verdicts[i] = verdict::declined;
    }
  }

  /// Stands on the tape for a line that could not be gathered. No tier accepts it.
  static constexpr std::string_view declined_object = R"({""})";

  backend backend_;
  record_reader reader_;
  plain_header plain_;
  tape_reader first_tier_;
  line_window window_;
  bool is_whole_ = false;  ///< If not, the window is one line that only the general path takes.
  std::vector<std::uint32_t> header_ends_;
  byte_buffer headers_;
  std::vector<std::int64_t> times_;
  json_tape tape_;
  reject error_;
};

}  // namespace logweld::detail
