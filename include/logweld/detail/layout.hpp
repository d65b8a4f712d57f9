// The `layout` option: the names and types of a line's fields.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/detail/text.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

enum class field_type : std::uint8_t { string, time, number, json };

struct layout_field {
  std::string name;
  field_type type;

  /// Whether the field becomes a member of the header.
  bool is_member() const { return type != field_type::json && name != "_"; }
};

inline bool has_member(const std::vector<layout_field>& fields, std::string_view name) {
  return std::ranges::any_of(fields,
                             [&](const layout_field& field) { return field.is_member() && field.name == name; });
}

inline field_type parse_field_type(std::string_view name) {
  if (name == "string") return field_type::string;
  if (name == "time") return field_type::time;
  if (name == "number") return field_type::number;
  if (name == "json") return field_type::json;
  throw option_error("layout", fmt::format("{:?} is not a type; use string, time, number or json", excerpt(name)));
}

/// Reads `name[:type],...`. Throws option_error.
inline std::vector<layout_field> parse_layout(std::string_view layout) {
  if (!is_utf8(layout)) throw option_error("layout", "must be UTF-8");
  std::vector<layout_field> fields;
  do {
    if (!fields.empty() && fields.back().type == field_type::json) {
      throw option_error("layout", "the json field must be the last, since it takes the rest of the line");
    }
    const std::string_view entry = take_prefix(layout, layout.find(','));
    const std::size_t colon = entry.rfind(':');
    const layout_field field{
        std::string(trim_padding(entry.substr(0, colon))),
        colon == std::string_view::npos ? field_type::string : parse_field_type(trim_padding(entry.substr(colon + 1)))};
    if (field.name.empty()) throw option_error("layout", "a field has no name; one that is named _ is dropped");
    if (field.is_member() && has_member(fields, field.name)) {
      throw option_error("layout", fmt::format("names {:?} twice", excerpt(field.name)));
    }
    fields.push_back(field);
  } while (consume(layout, ","));
  return fields;
}

}  // namespace logweld::detail
