// Finding the lines of a buffer.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "logweld/detail/masks.hpp"
#include "logweld/detail/simd.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/limits.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// `text` is padded.
inline bool starts_with_crlf(const char* text) { return load<std::uint16_t>(text) == load<std::uint16_t>("\r\n"); }

constexpr std::string_view without_line_end(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// Drops what precedes a line without being part of it: the byte-order marks of concatenated files, and the NULs that
/// log rotation leaves.
constexpr std::string_view without_debris(std::string_view line) {
  while (consume(line, {"\0", 1}) || consume(line, "\xEF\xBB\xBF")) {
  }
  return line;
}

/// Where the line after the one that ends at `end` starts.
constexpr std::size_t after_line_end(std::string_view text, std::size_t end) {
  return std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
}

/// Where the first line of `text` ends.
inline std::size_t find_line_end(std::string_view text) {
  std::size_t at = 0;
  for (; at + block_size <= text.size(); at += block_size) {
    const mask ends = simd::baseline::line_breaks(&text[at]);
    if (ends != 0) return at + first_of(ends);
  }
  while (at < text.size() && !is_line_end(text[at])) ++at;
  return at;
}

/// Where the last line end in `text` is, or npos.
inline std::size_t find_last_line_end(std::string_view text) {
  std::size_t size = text.size();
  for (; size >= block_size; size -= block_size) {
    const mask ends = simd::baseline::line_breaks(&text[size - block_size]);
    if (ends != 0) return size - 1 - static_cast<std::size_t>(std::countl_zero(ends));
  }
  return text.substr(0, size).find_last_of("\n\r");
}

/// Removes whole lines, with their endings, from `text` and returns them: those that end within `size` bytes, or else
/// the first.
inline std::string_view take_lines(std::string_view& text, std::size_t size) {
  std::size_t end = text.size() <= size ? text.size() : find_last_line_end(text.substr(0, size));
  if (end == std::string_view::npos) end = find_line_end(text);
  return take_prefix(text, after_line_end(text, end));
}

/// Removes the first line from `text`, and returns it without its ending.
inline std::string_view take_bare_line(std::string_view& text) { return without_line_end(take_lines(text, 0)); }

/// Removes the first `count` lines, with their endings, from `text` and returns them.
inline std::string_view take_first_lines(std::string_view& text, std::size_t count) {
  const char* const start = text.data();
  for (; count > 0 && !text.empty(); --count) take_lines(text, 0);
  return between(start, text.data());
}

/// Removes the last `count` lines, with their endings, from `text` and returns them.
inline std::string_view take_last_lines(std::string_view& text, std::size_t count) {
  const std::string_view whole = text;
  for (; count > 0 && !text.empty(); --count) text = text.substr(0, find_last_line_end(without_line_end(text)) + 1);
  return whole.substr(text.size());
}

constexpr bool is_blank(std::string_view line) { return trim_padding(without_debris(line)).empty(); }

/// For whatever reads lines: these would be taken for the edge of one, and the fields would shift.
inline void check_line_separator(std::string_view separator) {
  if (std::ranges::any_of(separator, is_line_end) || without_debris(separator) != separator) {
    throw option_error("separator", "must not hold a line break, or start with a NUL or a byte-order mark");
  }
}

inline bool check_line_size(std::string_view line, reject& error) {
  return line.size() <= max_line_size ||
         refuse(error, reason::too_long, max_line_size,
                "the line is longer than {} MiB; check that records end in a line break", max_line_size >> 20U);
}

}  // namespace logweld::detail
