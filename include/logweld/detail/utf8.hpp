// Checking and writing UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "logweld/detail/simdjson.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

inline bool is_utf8(std::string_view text) { return text.empty() || simdjson::validate_utf8(text.data(), text.size()); }

/// Where the first malformed character of `text` starts.
LOGWELD_COLD inline std::size_t find_bad_utf8(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size()) {
    const auto size = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[at])));
    if (size != 0 && !is_utf8(text.substr(at, size))) break;
    at += std::max<std::size_t>(size, 1);
  }
  return at;
}

/// Stands in decoded UTF-16 for a unit that is no character. It is a surrogate, which UTF-8 does not allow.
inline constexpr std::string_view broken_unit = "\xED\xBF\xBF";

inline bool check_utf8(std::string_view text, reject& error,
                       std::string_view advice = "name the text's own with `encoding`, such as GBK or CP1252") {
  if (is_utf8(text)) return true;
  const std::size_t at = find_bad_utf8(text);
  if (text.substr(at).starts_with(broken_unit))
    return refuse(error, reason::bad_encoding, at, "the line has half a character of UTF-16; it was cut or damaged");
  return refuse(error, reason::bad_encoding, at, "byte 0x{:02X} does not fit the encoding UTF-8; {}",
                static_cast<unsigned char>(text[at]), advice);
}

/// Writes the one to four bytes of a code point and returns their end.
inline char* write_utf8(std::uint32_t code, char* out) {
  if (code < 0x80) {
    *out++ = static_cast<char>(code);
    return out;
  }
  unsigned continuations = 1U + unsigned{code >= 0x800} + unsigned{code >= 0x10000};
  *out++ = static_cast<char>((0xFF80U >> continuations) | (code >> (6 * continuations)));
  while (continuations-- > 0) *out++ = static_cast<char>(0x80U | ((code >> (6 * continuations)) & 0x3FU));
  return out;
}

}  // namespace logweld::detail
