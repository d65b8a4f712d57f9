// From log lines to merged JSON, a window at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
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
      : backend_(backend), parser_(options, backend, false), ending_(ending) {}

  window_parser& parser() { return parser_; }

  /// Converts the first of `lines`, which are a buffer or a span of rows, and removes them.
  template <class Lines>
  void write_some(Lines& lines, byte_buffer& json, json_listener& listener) {
    parser_.read(lines, [&] { write_window(json, listener); });
  }

 private:
  LOGWELD_NOINLINE void write_window(byte_buffer& json, json_listener& listener) {
    ends_.resize(std::max(ends_.size(), parser_.size()));
    const auto write_run = [&](line_run run) {
      if (parser_.headers().is_usual()) {
        backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { join<Simd, true>(run, json); });
      } else {
        backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { join<Simd, false>(run, json); });
      }
      listener.on_plain(offset_list(ends_).first(run.size()));
    };
    parser_.for_each_run(write_run,
                         [&](std::size_t /*i*/, std::string_view line) { write_general(line, json, listener); });
  }

  template <class Simd, bool Usual>
  LOGWELD_INLINE void join(line_run run, byte_buffer& json) {
    const object_list payloads = parser_.payloads();
    char* out = json.prepare(parser_.headers().size_bound(run.size()) + payloads.text.size() + run.size());
    const auto write_header = parser_.headers().writer<Simd, Usual>();
    const char* const base = json.view().data();
    const std::size_t ending_size = ending_.size();
    std::uint32_t* ends = ends_.data();
    for (std::size_t i = run.first; i < run.last; ++i) {
      out = enclose_members(out, member_picker::write_all_members<Simd>(payloads[i], write_header(i, out)));
      *out = '\n';
      out += ending_size;
      *ends++ = static_cast<std::uint32_t>(out - base);
    }
    json.commit(out);
  }

  void write_general(std::string_view line, byte_buffer& json, json_listener& listener) {
    if (!parser_.read_general(line, error_)) return listener.on_refused(line, error_);
    parser_.reader().current().append_json(json);
    json.append(ending_);
    listener.on_record(parser_.reader().current());
  }

  backend backend_;
  window_parser parser_;
  std::string_view ending_;
  std::vector<std::uint32_t> ends_;
  reject error_;
};

}  // namespace logweld::detail
