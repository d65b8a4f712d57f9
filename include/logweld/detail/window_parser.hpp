// Parsing log lines a window at a time.
//
// 1. The lines' headers are read into a table.
// 2. The payloads are checked by one of two routes, whichever has lately been quicker. The scan suits any payloads,
//    and has them laid on a tape. Their known shapes are quicker if they repeat.
// 3. The caller takes each run of plain lines, as JSON or as columns. Any other line takes the general path, in its
//    turn, and may teach its shape.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/header_table.hpp"
#include "logweld/detail/line_window.hpp"
#include "logweld/detail/lines.hpp"
#include "logweld/detail/plain_header.hpp"
#include "logweld/detail/record_reader.hpp"
#include "logweld/detail/route_chooser.hpp"
#include "logweld/detail/shape_reader.hpp"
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
  /// for_each_member() needs `lists_members`. Throws option_error.
  window_parser(const log_options& options, const backend& backend, bool lists_members)
      : backend_(backend),
        lists_members_(lists_members),
        reader_(options, backend),
        plain_(options, reader_),
        headers_(reader_.current().header),
        first_tier_(backend),
        shapes_(backend),
        window_(options.encoding, backend) {
    for (const std::string& name : reader_.current().names) first_tier_.reserve_key(name);
  }

  const record_reader& reader() const { return reader_; }

  /// The general path, into reader().current(), for a line of the window.
  bool read_general(std::string_view line, reject& error) {
    if (!window_.check(error) || !reader_.read(line, error)) return false;
    if (by_shapes_) learn();
    return true;
  }

  /// The same for a line as the user gave it.
  bool read_alone(std::string_view line, reject& error) {
    return window_.decoder().decode(line, error) && reader_.read(line, error);
  }

  /// Makes the first of `lines`, which are a buffer or a span of rows, the window, and removes them. Then calls
  /// `use()`, which may go through the window.
  template <class Lines, class Use>
  void read(Lines& lines, const Use& use) {
    is_whole_ = window_.take(lines);
    tape_.upcoming = lines.empty() ? nullptr : start_of(lines);
    const auto started = std::chrono::steady_clock::now();
    check_window();
    use();
    if (!has_choice()) return;
    chooser_.record(by_shapes_ ? 1 : 0, window_.text().size(), std::chrono::steady_clock::now() - started,
                    by_shapes_ && shapes_.has_learnt());
  }

  std::size_t size() const { return is_whole_ ? window_.ends().size() : 1; }

  std::string_view line(std::size_t i) const { return is_whole_ ? window_.line(i) : window_.text(); }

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

  header_table& headers() { return headers_; }

  /// Each plain line's is valid and compact.
  const object_list& payloads() const { return objects_; }

  /// For the payloads' top-level members: calls `for_key(key)`, and then what that returns with `(line, value)`, once
  /// or more. All is as written, and a line's members come in order. What it gives for a line that is not plain has no
  /// meaning. Call it at most once for a window, before read_general().
  template <class ForKey>
  LOGWELD_INLINE void for_each_member(const ForKey& for_key) {
    if (!is_whole_) return;
    if (!is_scanned_) return shapes_.for_each_member(for_key);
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
      for_key(between(text + opening + 1, text + closing))(
          i, std::string_view(text + closing + 2, std::min(next, end) - closing - 3));
      i += next >= end ? 1 : 0;
    }
  }

 private:
  static const char* start_of(std::string_view lines) { return lines.data(); }
  static const char* start_of(std::span<const std::string_view> rows) { return rows.front().data(); }

  bool has_choice() const { return is_whole_ && plain_.usable() && backend_.route != json_route::scan; }

  LOGWELD_NOINLINE void check_window() {
    by_shapes_ = has_choice() && (backend_.route == json_route::shapes || chooser_.route() == 1);
    if (!is_whole_) return tape_.verdicts.assign(1, verdict::declined);
    headers_.reset(size());
    backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { plain_.read<Simd>(window_, reader_, headers_); });
    const object_list payloads{window_.text(), plain_.payload_starts(), window_.ends()};
    is_scanned_ = !by_shapes_;
    objects_ = is_scanned_ ? scan(payloads) : shapes_.read(payloads, lists_members_, tape_.verdicts, tape_.upcoming);
    if (by_shapes_ && backend_.route == json_route::quicker && is_mostly_declined()) scan_and_learn(payloads);
    if (!is_utf8(headers_.texts().view()) || (!is_scanned_ && !shapes_.found_only_utf8())) decline_bad_text();
  }

  bool is_mostly_declined() const {
    return std::cmp_greater(std::ranges::count(tape_.verdicts, verdict::declined), size() / 2);
  }

  /// The general path would take far longer over so many lines.
  void scan_and_learn(const object_list& payloads) {
    std::swap(shapes_verdicts_, tape_.verdicts);
    is_scanned_ = true;
    objects_ = scan(payloads);
    for (std::size_t i = 0; i < size(); ++i) {
      const bool is_new = tape_.verdicts[i] == verdict::plain && shapes_verdicts_[i] == verdict::declined;
      if (is_new && has_braces(payloads[i])) shapes_.learn(payloads[i]);
    }
  }

  object_list scan(const object_list& payloads) {
    tape_.ends.resize(size());
    backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { gather<Simd>(payloads); });
    first_tier_.read(tape_);
    starts_.resize(size());
    std::ranges::copy(offset_list(tape_.ends).first(size() - 1), starts_.begin() + 1);
    return {tape_.text.view(), starts_, tape_.ends};
  }

  /// Gives each line one object on the tape.
  template <class Simd>
  LOGWELD_INLINE void gather(const object_list payloads) {
    std::uint32_t* const ends = tape_.ends.data();
    tape_.text.clear();
    char* const start = tape_.text.prepare(declined_object.size() * payloads.text.size());
    char* out = start;
    for (std::size_t i = 0; i < payloads.ends.size(); ++i) {
      if (has_braces(payloads[i])) [[likely]] {
        out = simd::copy_padded<Simd>(payloads[i], out);
      } else {
        out = gather_general(i, out);
      }
      ends[i] = static_cast<std::uint32_t>(out - start);
    }
    tape_.text.commit(out);
  }

  LOGWELD_NOINLINE char* gather_general(std::size_t i, char* out) {
    const record& record = reader_.current();
    std::string_view payload;
    const bool good = reader_.read_header(line(i), payload, error_) && (!record.has_payload || has_braces(payload));
    if (good) headers_.set(i, record.header);
    if (!good || !record.has_payload) payload = good ? "{}" : declined_object;
    return std::ranges::copy(payload, out).out;
  }

  LOGWELD_COLD void decline_bad_text() {
    for (std::size_t i = 0; i < tape_.verdicts.size(); ++i) {
      if (!is_utf8(window_.line(i))) tape_.verdicts[i] = verdict::declined;
    }
  }

  /// From the line that the general path has just accepted.
  LOGWELD_NOINLINE void learn() {
    const record& read = reader_.current();
    const std::string_view payload = reader_.payload_text();
    if (!read.repaired() && read.picker.all_stay() && has_braces(payload)) shapes_.learn(payload);
  }

  /// Stands on the tape for a line that could not be gathered. No tier accepts it.
  static constexpr std::string_view declined_object = R"({""})";

  backend backend_;
  bool lists_members_;
  record_reader reader_;
  plain_header plain_;
  header_table headers_;
  tape_reader first_tier_;
  shape_reader shapes_;
  route_chooser chooser_;
  bool by_shapes_ = false, is_scanned_ = false;  ///< This window's routes, of which it may take both.
  line_window window_;
  bool is_whole_ = false;  ///< If not, the window is one line that only the general path takes.
  std::vector<std::uint32_t> starts_;
  json_tape tape_;  ///< It has the verdicts of either route.
  std::vector<verdict> shapes_verdicts_;
  object_list objects_;
  reject error_;
};

}  // namespace logweld::detail
