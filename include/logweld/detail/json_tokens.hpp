// JSON's numbers and strings, one at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "logweld/detail/compiler.hpp"
#include "logweld/detail/masks.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/detail/utf8.hpp"

namespace logweld::detail {

constexpr bool consume_digits(std::string_view& text) {
  const std::size_t size = text.size();
  LOGWELD_SHORT_LOOP
  while (!text.empty() && is_digit(text.front())) text.remove_prefix(1);
  return text.size() != size;
}

constexpr std::string_view take_digits(std::string_view& text) {
  const char* const start = text.data();
  consume_digits(text);
  return between(start, text.data());
}

/// Removes an exponent, such as "e-7", from `text`. False if it has none.
constexpr bool consume_exponent(std::string_view& text) {
  if (!consume(text, "e") && !consume(text, "E")) return false;
  if (!consume(text, "-")) consume(text, "+");
  return consume_digits(text);
}

constexpr bool is_json_number(std::string_view text) {
  consume(text, "-");
  if (!consume(text, "0") && !consume_digits(text)) return false;
  if (consume(text, ".") && !consume_digits(text)) return false;
  return text.empty() || (consume_exponent(text) && text.empty());
}

/// The value of four hexadecimal digits; above 0xFFFF if they are not.
inline std::uint32_t hex4(const char* digits) {
  static constexpr auto values = [] {
    std::array<std::int8_t, 256> table{};
    table.fill(-1);
    for (std::int8_t value = 0; value < 16; ++value) {
      table[static_cast<unsigned char>("0123456789abcdef"[value])] = value;
      table[static_cast<unsigned char>("0123456789ABCDEF"[value])] = value;
    }
    return table;
  }();
  const auto digit = [=](int at) { return static_cast<std::uint32_t>(values[static_cast<unsigned char>(digits[at])]); };
  return digit(0) << 12U | digit(1) << 8U | digit(2) << 4U | digit(3);
}

constexpr bool is_high_surrogate(std::uint32_t code) { return code - 0xD800 < 0x400; }
constexpr bool is_low_surrogate(std::uint32_t code) { return code - 0xDC00 < 0x400; }
constexpr std::uint32_t join_surrogates(std::uint32_t high, std::uint32_t low) {
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

/// The size of the `\u` escape, or the pair of them, that padded text starts with. 0 for none, or a lone surrogate.
inline std::size_t unicode_escape_size(const char* text) {
  const std::uint32_t code = hex4(text + 2);
  if (text[1] != 'u' || code > 0xFFFF || is_low_surrogate(code)) return 0;
  if (!is_high_surrogate(code)) return 6;
  return text[6] == '\\' && text[7] == 'u' && is_low_surrogate(hex4(text + 8)) ? 12 : 0;
}

inline constexpr std::string_view escape_letters = R"("\bfnrt/)";
inline constexpr std::string_view escape_meanings = "\"\\\b\f\n\r\t/";

/// What a backslash and `letter` stand for; NUL if that is not a two-character escape.
inline char short_escape(char letter) {
  static constexpr auto meanings = [] {
    std::array<char, 256> table{};
    for (std::size_t i = 0; i < escape_letters.size(); ++i) {
      table[static_cast<unsigned char>(escape_letters[i])] = escape_meanings[i];
    }
    return table;
  }();
  return meanings[static_cast<unsigned char>(letter)];
}

/// Writes what the escape at `at` stands for and returns its end. Moves `at` past the escape.
inline char* write_escape(const char*& at, char* out) {
  if (at[1] != 'u') {
    *out = short_escape(at[1]);
    at += 2;
    return out + 1;
  }
  std::uint32_t code = hex4(at + 2);
  at += 6;
  if (is_high_surrogate(code)) {
    code = join_surrogates(code, hex4(at + 2));
    at += 6;
  }
  return write_utf8(code, out);
}

/// Writes the text of a padded string, given without its quotes, and returns its end. That of a valid string is never
/// longer. An invalid one gives nonsense, up to three bytes longer.
inline char* write_unescaped(std::string_view string, char* out) {
  for (const char* at = string.data(); at < string.data() + string.size();) {
    if (*at != '\\') {
      *out++ = *at++;
    } else {
      out = write_escape(at, out);
    }
  }
  return out;
}

/// The same for a valid string, a block at a time. May write a block past the end.
template <class Simd>
LOGWELD_INLINE inline char* write_unescaped_padded(std::string_view string, char* out) {
  const char* const end = string.data() + string.size();
  for (const char* at = string.data(); at < end;) {
    const std::size_t plain = std::min(first_of(Simd::equal(at, '\\')), static_cast<std::size_t>(end - at));
    Simd::copy(at, out);
    at += plain;
    out += plain;
    while (at < end && *at == '\\') out = write_escape(at, out);
  }
  return out;
}

/// The text of a padded string. If it has escapes, that is a padded copy in `memory`.
inline std::string_view unescaped(std::string_view string, byte_buffer& memory) {
  if (!string.contains('\\')) return string;
  char* const start = memory.prepare(string.size() + 3);
  return between(start, write_unescaped(string, start));
}

/// Escaping turns one byte into at most this many.
inline constexpr std::size_t max_escape_size = 6;

/// Writes text as the inside of a JSON string, escaping only what must be, and returns its end.
LOGWELD_NOINLINE inline char* write_escaped(std::string_view text, char* out) {
  for (const char c : text) {
    if (static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\') {
      *out++ = c;
    } else if (const std::size_t known = escape_meanings.find(c); known != std::string_view::npos) {
      *out++ = '\\';
      *out++ = escape_letters[known];
    } else {
      out = fmt::format_to(out, "\\u{:04x}", static_cast<unsigned>(c));
    }
  }
  return out;
}

/// The same as write_escaped() for padded text, a block at a time. May write a block past the end.
template <class Simd>
LOGWELD_INLINE inline char* write_escaped_padded(std::string_view text, char* out) {
  for (std::size_t at = 0; at < text.size(); at += block_size) {
    const char* block = text.data() + at;
    if ((Simd::string_stops(block) & first_bytes(text.size() - at)) != 0) [[unlikely]] {
      return write_escaped(text.substr(at), out + at);
    }
    Simd::copy(block, out + at);
  }
  return out + text.size();
}

/// Appends UTF-8 `text` as a JSON string, with its quotes.
inline void append_json_string(std::string_view text, byte_buffer& out) {
  out.append("\"");
  out.commit(write_escaped(text, out.prepare(text.size() * max_escape_size)));
  out.append("\"");
}

}  // namespace logweld::detail
