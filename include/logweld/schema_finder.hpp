// Inferring the schema of log lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/detail/ddl.hpp"
#include "logweld/detail/type_finder.hpp"
#include "logweld/detail/window_parser.hpp"
#include "logweld/log_options.hpp"
#include "logweld/text_rows.hpp"

namespace logweld {

/// Finds a schema under which no line that it was given is `bad_type`, and no member is left out. Quoted digits stay
/// text. Its memory depends on the names, and not on the lines.
class schema_finder {
 public:
  /// Throws option_error.
  explicit schema_finder(const log_options& options) : window_(window_for(options)) {
    // The header's columns come first, and have their types even if there is no line.
    for (const detail::header_member& member : window_.reader().current().header) {
      detail::type_finder& found = column(member.key());
      if (member.type == detail::field_type::time) found.add_time(!options.zone.empty());
    }
  }

  /// For the lines that follow, as of another file. Only how fields are cut may differ. Throws option_error.
  void use_options(const log_options& options) { window_ = window_for(options); }

  /// Both pass over bad lines, and throw option_error if the payloads' keys cannot all be columns.
  void add(std::span<const std::string_view> rows) {
    while (!rows.empty()) window_.read(rows, [&] { add_window(); });
  }
  void add(std::string_view lines) {
    while (!lines.empty()) window_.read(lines, [&] { add_window(); });
  }

  /// Empty if the layout has no header and no line had a member.
  std::string ddl() const { return detail::ddl_fields(columns_.members()); }

 private:
  struct payload_member {
    std::size_t line;
    std::string_view key, value;
  };

  /// The scan gives all members in the order of the text, which decides that of the columns.
  static detail::window_parser window_for(const log_options& options) {
    detail::backend backend = detail::default_backend();
    backend.route = detail::json_route::scan;
    return {options, backend, true};
  }

  void add_window() {
    members_.clear();
    window_.for_each_member([&](std::string_view key) {
      return [&, key](std::size_t line, std::string_view value) { members_.push_back({line, key, value}); };
    });
    window_.for_each_run([&](detail::line_run run) { add_run(run); },
                         [&](std::size_t /*i*/, std::string_view line) { add_line(line); });
  }

  void add_run(detail::line_run run) {
    const std::span<const detail::header_member> header = window_.reader().current().header;
    for (std::size_t i = 0; i < header.size(); ++i) {
      for (std::size_t line = run.first; line < run.last && header[i].type != detail::field_type::time; ++line)
        column(header[i].key()).add(window_.headers().json(i, line), 1, context_);
    }
    const auto from = [&](std::size_t line) {
      return std::ranges::lower_bound(members_, line, {}, &payload_member::line);
    };
    for (const payload_member& each : std::span(from(run.first), from(run.last)))
      column(each.key).add(each.value, 1, context_);
  }

  void add_line(std::string_view line) {
    if (!window_.read_general(line, ignored_)) return;
    window_.reader().current().for_each_member(merged_,
                                               [&](std::string_view key, std::string_view value, bool is_time) {
                                                 if (!is_time) column(key).add(value, 1, context_);
                                               });
  }

  detail::type_finder& column(std::string_view key) {
    detail::type_finder* const found = columns_.member(key, context_);
    if (found != nullptr) return *found;
    throw option_error("schema", context_.names_left == 0 ? "is needed, since the lines have over 10,000 names"
                                                          : "is needed, since a key has a NUL, which Arrow forbids");
  }

  detail::window_parser window_;
  std::vector<payload_member> members_;
  detail::type_finder columns_;
  detail::type_finder::context context_;
  byte_buffer merged_;
  reject ignored_;
};

/// The schema that all of `rows` fit. It leaves them to be read, so a stream is then held in memory.
inline std::string infer_schema(text_rows& rows, const log_options& options) {
  rows.check_encoding(options.encoding);
  schema_finder finder(options);
  rows.preview([&](std::span<const std::string_view> lines) { finder.add(lines); });
  return finder.ddl();
}

}  // namespace logweld
