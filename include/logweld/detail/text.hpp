// Small questions about bytes and text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "logweld/detail/compiler.hpp"

namespace logweld::detail {

constexpr bool is_padding(char c) { return static_cast<unsigned char>(c) <= ' '; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_utf8_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

constexpr bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

constexpr std::string_view between(const char* first, const char* last) {
  return {first, static_cast<std::size_t>(last - first)};
}

constexpr std::string_view trim_padding(std::string_view text) {
  LOGWELD_SHORT_LOOP
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
  LOGWELD_SHORT_LOOP
  while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes `prefix` from `text` if it is there.
LOGWELD_INLINE constexpr bool consume(std::string_view& text, std::string_view prefix) {
  // Unlike starts_with(), this always folds a literal prefix into a comparison or two.
  if (text.size() < prefix.size()) return false;
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (text[i] != prefix[i]) return false;
  }
  text.remove_prefix(prefix.size());
  return true;
}

/// Padding here includes the no-break and ideographic spaces, which spreadsheets and Chinese exports leave.
constexpr std::string_view trim_wide_padding(std::string_view text) {
  for (std::size_t before = text.size() + 1; text.size() != before;) {
    before = text.size();
    text = trim_padding(text);
    if (text.empty() || (is_ascii(text.front()) && is_ascii(text.back()))) break;
    for (const std::string_view space : {"\xC2\xA0", "\xE3\x80\x80"}) {
      consume(text, space);
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

/// Removes at most `size` bytes from `text` and returns them.
constexpr std::string_view take_prefix(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

/// The start of `text`, for a message. It does not end inside a character.
constexpr std::string_view excerpt(std::string_view text, std::size_t limit = 40) {
  if (text.size() <= limit) return text;
  for (int backed = 0; backed < 3 && is_utf8_continuation(text[limit]); ++backed) --limit;
  return text.substr(0, limit);
}

template <class Word>
Word load(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// The first `size` bytes, at most 8, of the 8 at `bytes`.
inline std::uint64_t load_prefix(const char* bytes, std::size_t size) {
  static constexpr std::string_view window{"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0\0", 16};
  return load<std::uint64_t>(bytes) & load<std::uint64_t>(window.data() + 8 - size);
}

}  // namespace logweld::detail
