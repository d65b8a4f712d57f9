// From log lines to merged JSON, a window at a time.
//
// A window takes one of two routes: the scan, which suits any payloads, or their known shapes, which is quicker if they
// repeat. A line that its route declines takes the general path, in its turn, and teaches its shape.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/json_shapes.hpp"
#include "logweld/detail/route_chooser.hpp"
#include "logweld/detail/window_parser.hpp"

namespace logweld::detail {

/// What a json_writer tells of each line, in order.
class json_listener {
 public:
  /// Some lines were written that had no repair and no conflict. Each ends at one of these offsets of the output.
  virtual void on_plain(offset_list ends) = 0;
  virtual void on_record(const record& written) = 0;
  virtual void on_refused(std::string_view line, reject& error) = 0;

 protected:
  ~json_listener() = default;
};

class json_writer {
 public:
  /// `ending` follows each object, and is empty or a line feed. Throws option_error.
  json_writer(const log_options& options, std::string_view ending, const backend& backend)
      : backend_(backend), parser_(options, backend), ending_(ending) {}

  window_parser& parser() { return parser_; }

  /// Converts the first of `lines`, which are a buffer or a span of rows, and removes them.
  template <class Lines>
  void write_some(Lines& lines, byte_buffer& json, json_listener& listener) {
    parser_.take(lines);
    write_window(json, listener);
  }

 private:
  static constexpr route_chooser::duration time_to_learn{4};

  LOGWELD_NOINLINE void write_window(byte_buffer& json, json_listener& listener) {
    ends_.resize(std::max(ends_.size(), parser_.size()));
    if (!parser_.suits_shapes() || backend_.route == json_route::scan) return write_by_scan(json, listener);
    // Shapes that are no longer seen must make room.
    if (++windows_ % 4096 == 0) shapes_.forget();
    const std::size_t route = backend_.route == json_route::shapes ? 1 : chooser_.route();
    const auto started = std::chrono::steady_clock::now();
    if (route == 0) write_by_scan(json, listener);
    const std::size_t learnt = route == 1 ? write_by_shapes(json, listener) : 0;
    chooser_.record(route, parser_.lines().text().size(), std::chrono::steady_clock::now() - started,
                    static_cast<double>(learnt) * time_to_learn);
  }

  bool write_general(std::string_view line, byte_buffer& json, json_listener& listener) {
    if (!parser_.read_general(line, error_)) {
      listener.on_refused(line, error_);
      return false;
    }
    parser_.reader().current().append_json(json);
    json.append(ending_);
    listener.on_record(parser_.reader().current());
    return true;
  }

  /// Makes the members from `start` to `end` a line of `json`, and returns where the next goes.
  LOGWELD_INLINE static char* end_line(char* start, char* end, std::size_t ending_size) {
    end = enclose_members(start, end);
    *end = '\n';
    return end + ending_size;
  }

  void write_by_scan(byte_buffer& json, json_listener& listener) {
    parser_.scan();
    const auto write_run = [&](line_run run) {
      backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { join<Simd>(run, json); });
      listener.on_plain(offset_list(ends_).first(run.size()));
    };
    parser_.for_each_run(write_run,
                         [&](std::size_t /*i*/, std::string_view line) { write_general(line, json, listener); });
  }

  template <class Simd>
  LOGWELD_INLINE void join(line_run run, byte_buffer& json) {
    char* out = json.prepare(parser_.scanned_size() + parser_.size());
    const char* const base = json.view().data();
    const std::size_t ending_size = ending_.size();
    std::uint32_t* ends = ends_.data();
    parser_.for_each_line(run, [&](std::string_view header, std::string_view payload) LOGWELD_INLINE {
      char* const end = member_picker::write_all_members<Simd>(payload, simd::copy_padded<Simd>(header, out));
      out = end_line(out, end, ending_size);
      *ends++ = static_cast<std::uint32_t>(out - base);
    });
    json.commit(out);
  }

  /// Returns how many shapes it learnt.
  std::size_t write_by_shapes(byte_buffer& json, json_listener& listener) {
    const line_window& lines = parser_.lines();
    backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { mark_stops<Simd>(lines.text()); });
    std::size_t learnt = 0;
    for (std::size_t first = 0, last = 0; first < parser_.size(); first = last + 1) {
      const std::size_t size_before = json.size();
      last = parser_.has_usual_header() ? weld_from<true>(first, json) : weld_from<false>(first, json);
      if (last != first && is_text({first, last}, json.view().substr(size_before))) {
        listener.on_plain(offset_list(ends_).first(last - first));
      } else {
        json.truncate(size_before);
        for (std::size_t i = first; i < last; ++i) write_general(lines.line(i), json, listener);
      }
      if (last < parser_.size() && write_general(lines.line(last), json, listener) && learn()) ++learnt;
    }
    return learnt;
  }

  template <class Simd>
  LOGWELD_INLINE void mark_stops(std::string_view text) {
    // A walk may ask about the padding, and learns nothing that matters.
    const std::size_t blocks = text.size() / block_size + 1;
    stops_.resize(std::max(stops_.size(), blocks + 2));
    mask* const stops = stops_.data();
#pragma GCC unroll 2
    for (std::size_t i = 0; i < blocks; ++i) stops[i] = Simd::string_stops(text.data() + i * block_size);
  }

  /// Writes the lines from `first` on, and returns the one that it declined, or their number.
  template <bool Usual>
  std::size_t weld_from(std::size_t first, byte_buffer& json) {
    return backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { return weld<Simd, Usual>(first, json); });
  }

  template <class Simd, bool Usual>
  LOGWELD_INLINE std::size_t weld(std::size_t first, byte_buffer& json) {
    const line_window& lines = parser_.lines();
    const marked_text text{lines.text().data(), stops_.data(), reinterpret_cast<std::uintptr_t>(parser_.upcoming())};
    const std::size_t room = parser_.header_size_bound() + lines.text().size() + 2 * block_size;
    const std::size_t ending_size = ending_.size();
    std::uint32_t* end = ends_.data();
    const char* line = lines.line(first).data();
    for (const std::uint32_t line_end : lines.ends().subspan(first)) {
      char* const start = json.prepare(room);
      char* out = start;
      std::int64_t time = 0;
      const char* const payload = parser_.write_header<Simd, Usual>(between(line, text.bytes + line_end), out, time);
      if (payload == nullptr) break;
      out = shapes_.write_members<Simd>(text, between(text.bytes, payload).size(), line_end, out);
      if (out == nullptr) break;
      json.commit(end_line(start, out, ending_size));
      *end++ = static_cast<std::uint32_t>(json.size());
      line = lines.next_line(text.bytes + line_end);
    }
    return first + static_cast<std::size_t>(end - ends_.data());
  }

  /// The output is checked if it has all of the text, since it is more often ASCII.
  bool is_text(line_run run, std::string_view written) const {
    const std::string_view last = parser_.lines().line(run.last - 1);
    return is_utf8(parser_.drops_text() ? between(parser_.lines().line(run.first).data(), &last.back() + 1) : written);
  }

  /// From the line that the general path has just accepted.
  bool learn() {
    const record& read = parser_.reader().current();
    const std::string_view payload = parser_.reader().payload_text();
    return !read.repaired() && read.picker.all_stay() && has_braces(payload) && shapes_.learn(payload);
  }

  backend backend_;
  window_parser parser_;
  std::string_view ending_;
  std::vector<std::uint32_t> ends_;
  reject error_;
  json_shapes shapes_;
  std::vector<mask> stops_;
  route_chooser chooser_;
  std::size_t windows_ = 0;
};

}  // namespace logweld::detail
