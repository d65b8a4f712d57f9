// The `schema` option, in the DDL of Hive and Spark: `id bigint, items array<struct<price:decimal(18,2)>>`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/detail/any_number.hpp"
#include "logweld/detail/field.hpp"
#include "logweld/detail/number_text.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

constexpr bool is_word_byte(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// For an option from which Arrow's names are made, since they are C strings.
inline void check_name_text(std::string_view option, std::string_view text) {
  if (!is_utf8(text) || text.contains('\0')) throw option_error(option, "must be UTF-8, with no NUL");
}

// Recursion is at most max_type_depth levels deep.
class ddl_reader {
 public:
  /// Throws option_error.
  static std::vector<field> read(std::string_view ddl) {
    check_name_text("schema", ddl);
    ddl_reader in(ddl);
    // Spark also writes a schema as one struct.
    const bool wrapped = equals_ignoring_case(in.word(), "struct") && in.take("<");
    if (!wrapped) in = ddl_reader(ddl);
    std::vector<field> columns = in.fields(1);
    if (wrapped) in.expect(">");
    if (!in.rest().empty()) in.fail("a comma");
    return columns;
  }

 private:
  explicit ddl_reader(std::string_view ddl) : rest_(ddl) {}

  std::vector<field> fields(std::size_t depth) {
    std::vector<field> read;
    std::set<std::string> names;
    do {
      const std::string given = name();
      if (!names.insert(given).second) throw option_error("schema", fmt::format("names {:?} twice", excerpt(given)));
      take(":");
      read.push_back(named(given, type(depth)));
      pass_comment();
    } while (take(","));
    return read;
  }

  std::string name() {
    if (!take("`")) {
      const std::string_view bare = word();
      if (bare.empty()) fail("a name, in backquotes unless it is one word");
      return std::string(bare);
    }
    for (std::string text;; text += '`') {
      const std::size_t end = rest_.find('`');
      if (end == std::string_view::npos) fail("a closing backquote");
      text += rest_.substr(0, end);
      rest_.remove_prefix(end + 1);
      if (!consume(rest_, "`")) return text;
    }
  }

  field type(std::size_t depth) {
    if (depth > max_type_depth) {
      throw option_error("schema", fmt::format("nests more than {} levels; a string takes any value", max_type_depth));
    }
    field made{.type = type_name()};
    if (made.type == type_id::decimal) read_digits_of(made);
    if (made.type < type_id::array) return made;
    expect("<");
    if (made.type == type_id::record) {
      made.children = fields(depth + 1);
    } else if (made.type == type_id::array) {
      made = array_of(type(depth + 1));
    } else {
      if (type_name() != type_id::string) throw option_error("schema", "a map's keys must be string, as JSON's are");
      expect(",");
      made = map_of(type(depth + 1));
    }
    expect(">");
    return made;
  }

  type_id type_name() {
    const ddl_reader start = *this;
    std::string_view given = word();
    for (const auto& [alias, usual] : {std::pair{"integer", "int"}, {"long", "bigint"}, {"numeric", "decimal"}}) {
      if (equals_ignoring_case(given, alias)) given = usual;
    }
    for (const type_facts& each : all_types) {
      if (equals_ignoring_case(given, each.ddl)) return static_cast<type_id>(&each - all_types.data());
    }
    std::string known;
    for (const type_facts& each : all_types) known += fmt::format("{}{}", known.empty() ? "" : ", ", each.ddl);
    start.fail(fmt::format("a type ({})", known));
  }

  void read_digits_of(field& decimal) {
    decimal.precision = 10;
    if (!take("(")) return;
    const auto count = [&] { return parse_unsigned<std::size_t>(word()).value_or(SIZE_MAX); };
    decimal.precision = count();
    decimal.scale = take(",") ? count() : 0;
    if (decimal.precision - 1 >= most_decimal_digits || decimal.scale > decimal.precision) {
      throw option_error("schema", "decimal(p,s) has 1 to 38 digits, p, of which s follow the point");
    }
    expect(")");
  }

  void pass_comment() {
    ddl_reader ahead = *this;
    if (!equals_ignoring_case(ahead.word(), "comment")) return;
    const std::string_view text = ahead.rest();
    if (!text.starts_with('\'') && !text.starts_with('"')) ahead.fail("a comment in quotes");
    std::size_t end = 1;
    while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2U : 1U;
    if (end >= text.size()) ahead.fail("a closing quote");
    rest_ = text.substr(end + 1);
  }

  std::string_view rest() const { return trim_padding(rest_); }

  std::string_view word() {
    rest_ = rest();
    const auto* const end = std::ranges::find_if(rest_, [](char c) { return is_ascii(c) && !is_word_byte(c); });
    const std::string_view read = take_prefix(rest_, static_cast<std::size_t>(end - rest_.begin()));
    return read;
  }

  bool take(std::string_view mark) {
    rest_ = rest();
    return consume(rest_, mark);
  }

  void expect(std::string_view mark) {
    if (!take(mark)) fail(fmt::format("{:?}", mark));
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    const std::string where = rest().empty() ? "its end" : fmt::format("{:?}", excerpt(rest(), 24));
    throw option_error("schema", fmt::format("at {}, it needs {}", where, wanted));
  }

  std::string_view rest_;
};

inline std::string ddl_name(std::string_view name) {
  if (!name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, is_word_byte)) return std::string(name);
  std::string quoted = "`";
  for (const char c : name) quoted.append(c == '`' ? 2 : 1, c);
  return quoted + "`";
}

inline std::string ddl_type(const field& column);

inline std::string ddl_fields(const std::vector<field>& fields, std::string_view colon = " ",
                              std::string_view comma = ", ") {
  std::string ddl;
  for (const field& each : fields)
    ddl += fmt::format("{}{}{}{}", ddl.empty() ? "" : comma, ddl_name(each.name), colon, ddl_type(each));
  return ddl;
}

inline std::string ddl_type(const field& column) {
  switch (column.type) {
    case type_id::decimal:
      return fmt::format("decimal({},{})", column.precision, column.scale);
    case type_id::array:
      return fmt::format("array<{}>", ddl_type(column.children[0]));
    case type_id::map:
      return fmt::format("map<string,{}>", ddl_type(column.children[0].children[1]));
    case type_id::record:
      return fmt::format("struct<{}>", ddl_fields(column.children, ":", ","));
    default:
      return std::string(facts_of(column.type).ddl);
  }
}

}  // namespace logweld::detail
