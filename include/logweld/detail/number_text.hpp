// Small whole numbers, as people type them in options and addresses.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace logweld::detail {

/// The number that all of `text` spells.
template <class Number>
std::optional<Number> parse_unsigned(std::string_view text, int base = 10) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Such as 1500 for `1.5` with 3 decimals.
inline std::optional<std::uint64_t> parse_fixed_point(std::string_view text, std::size_t decimals) {
  const std::string_view whole = text.substr(0, text.find('.'));
  const std::string_view fraction = text.substr(std::min(text.size(), whole.size() + 1));
  if (fraction.size() > decimals || whole.size() + fraction.size() == 0) return std::nullopt;
  return parse_unsigned<std::uint64_t>(fmt::format("{}{:0<{}}", whole, fraction, decimals));
}

/// Removes `lead` and exactly `count` digits from `text`, if they are there, and returns their value.
inline std::optional<std::uint32_t> consume_code(std::string_view& text, std::string_view lead, std::size_t count,
                                                 int base) {
  if (!text.starts_with(lead) || text.size() < lead.size() + count) return std::nullopt;
  const auto code = parse_unsigned<std::uint32_t>(text.substr(lead.size(), count), base);
  if (code) text.remove_prefix(lead.size() + count);
  return code;
}

}  // namespace logweld::detail
