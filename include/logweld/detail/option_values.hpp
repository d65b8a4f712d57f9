// Reading an option's value from the text that a user typed. Each throws option_error under the option's name.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "logweld/conflict_policy.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/number_text.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"
#include "logweld/spending_options.hpp"

namespace logweld::detail {

[[noreturn]] inline void refuse_value(std::string_view name, std::string_view value, std::string_view wanted) {
  throw option_error(name, fmt::format("{:?} is not {}", excerpt(value), wanted));
}

/// Reads `\t`, `\xHH`, `\uHHHH`, `\\` and Hive's octal `\001`. Any other backslash is itself.
inline std::string parse_spelled(std::string_view name, const std::string_view value) {
  std::string text;
  for (std::string_view rest = value; !rest.empty();) {
    if (consume(rest, "\\t")) {
      text += '\t';
    } else if (consume(rest, "\\\\")) {
      text += '\\';
    } else if (const auto byte = consume_code(rest, "\\x", 2, 16)) {
      text += static_cast<char>(*byte);
    } else if (const auto octal = consume_code(rest, "\\", 3, 8)) {
      if (*octal > 0xFF) refuse_value(name, value, R"(text: octal ends at \377)");
      text += static_cast<char>(*octal);
    } else if (auto code = consume_code(rest, "\\u", 4, 16)) {
      if (is_high_surrogate(*code)) {
        const std::uint32_t low = consume_code(rest, "\\u", 4, 16).value_or(0);
        if (is_low_surrogate(low)) code = join_surrogates(*code, low);
      }
      std::array<char, 4> bytes{};
      text.append(bytes.data(), write_utf8(*code, bytes.data()));
    } else {
      text += rest.front();
      rest.remove_prefix(1);
    }
  }
  return text;
}

inline std::string parse_text(std::string_view /*name*/, std::string_view value) { return std::string(value); }

inline std::optional<char> parse_mark(std::string_view name, std::string_view value) {
  if (value.empty() || equals_ignoring_case(value, "none")) return std::nullopt;
  const std::string text = parse_spelled(name, value);
  if (text.size() != 1) refuse_value(name, value, "one ASCII character, or none");
  return text.front();
}

inline bool parse_flag(std::string_view name, std::string_view value) {
  if (equals_ignoring_case(value, "true") || value == "1") return true;
  if (equals_ignoring_case(value, "false") || value == "0") return false;
  refuse_value(name, value, "true or false");
}

inline std::size_t parse_count(std::string_view name, std::string_view value) {
  if (const auto count = parse_unsigned<std::size_t>(value)) return *count;
  refuse_value(name, value, "a whole number, 0 or more");
}

inline std::chrono::milliseconds parse_seconds(std::string_view name, std::string_view value) {
  const std::optional<std::uint64_t> milliseconds = parse_fixed_point(value, 3);
  if (milliseconds && *milliseconds > 0 && *milliseconds <= 86'400'000) return std::chrono::milliseconds(*milliseconds);
  refuse_value(name, value, "a number of seconds, from 0.001 to 86400");
}

/// Digits are an index, and anything else a name.
inline column parse_column(std::string_view name, std::string_view value) {
  value = trim_padding(value);
  if (std::ranges::any_of(value.substr(value.starts_with('-') ? 1 : 0), std::not_fn(is_digit)))
    return std::string(value);
  if (const auto index = parse_unsigned<std::size_t>(value)) return *index;
  throw option_error(name, "needs a field's index, counting from 0, or its name");
}

inline std::size_t parse_width(std::string_view name, std::string_view value) {
  if (equals_ignoring_case(value, "any")) return any_width;
  if (const auto count = parse_unsigned<std::size_t>(value); count && *count > 0) return *count;
  refuse_value(name, value, "a number of fields, or any");
}

inline char parse_decimal_mark(std::string_view name, std::string_view value) {
  if (value != "." && value != ",") refuse_value(name, value, "a point or a comma");
  return value.front();
}

inline conflict_policy parse_policy(std::string_view name, std::string_view value) {
  if (equals_ignoring_case(value, "payload")) return conflict_policy::payload;
  if (equals_ignoring_case(value, "header")) return conflict_policy::header;
  if (equals_ignoring_case(value, "reject")) return conflict_policy::reject;
  refuse_value(name, value, "payload, header or reject");
}

}  // namespace logweld::detail
