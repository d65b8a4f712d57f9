// The parts of JSON that masks cannot settle, checked one mark at a time. Each takes the marks' offsets on a tape.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "logweld/detail/compiler.hpp"
#include "logweld/detail/json_tape.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/section.hpp"
#include "logweld/detail/text.hpp"

namespace logweld::detail {

/// Checks the character after each backslash. A surrogate must be one of a pair.
class escape_checker {
 public:
  LOGWELD_INLINE void check(json_tape& tape, offset_list letters) {
    const char* const text = tape.text.view().data();
    for (const std::uint32_t at : letters) {
      if (!is_good(text + at)) tape.decline_at(at);
    }
  }

  /// It must see each escape of a text, in order.
  LOGWELD_INLINE bool is_good(const char* letter) {
    if (*letter != 'u') return short_escape(*letter) != 0;
    if (letter == second_of_pair_) return true;
    const std::size_t size = unicode_escape_size(letter - 1);
    second_of_pair_ = size > 6 ? letter + 6 : nullptr;
    return size != 0;
  }

 private:
  const char* second_of_pair_ = nullptr;
};

inline bool ends_scalar(char c) {
  static constexpr auto table = [] {
    std::array<bool, 256> ends{};
    ends[','] = ends['}'] = ends[']'] = ends[' '] = true;
    return ends;
  }();
  return table[static_cast<unsigned char>(c)];
}

/// The size of the true, false or null that padded text starts with, found with no branch on which. 0 for none.
LOGWELD_INLINE inline std::size_t literal_size(const char* text) {
  const std::size_t is_false = *text == 'f' ? 1 : 0;
  const char* const last_four = &"nulltruealse"[8 * is_false + (*text == 't' ? 4 : 0)];
  return load<std::uint32_t>(text + is_false) == load<std::uint32_t>(last_four) ? is_false + 4 : 0;
}

/// The size of the number or literal that padded text starts with, or 0 for none. The caller must check what follows,
/// which for a very long one is more of it.
template <class Simd>
LOGWELD_INLINE inline std::size_t scalar_size(const char* const text) {
  if (*text > '9') return literal_size(text);
  const unsigned sign = *text == '-' ? 1 : 0;
  const auto ends = static_cast<std::uint32_t>(Simd::non_digits(text)) ^ sign;
  auto size = static_cast<std::size_t>(std::countr_zero(ends));
  const bool has_leading_zero = (load<std::uint16_t>(text + sign) & 0xF0FFU) == load<std::uint16_t>("00");
  if (size == sign || has_leading_zero) [[unlikely]] {
    return 0;
  }
  if (text[size] == '.') {
    const std::size_t fraction = size + 1;
    size = static_cast<std::size_t>(std::countr_zero(ends & (ends - 1)));
    if (size <= fraction) [[unlikely]] {
      return 0;
    }
  }
  if ((text[size] | ('e' - 'E')) != 'e') [[likely]] {
    return size;
  }
  std::string_view rest(text + size, block_size / 4);
  return consume_exponent(rest) ? between(text, rest.data()).size() : 0;
}

LOGWELD_INLINE inline void check_literals(json_tape& tape, offset_list starts) {
  const char* const text = tape.text.view().data();
  for (const std::uint32_t at : starts) {
    const std::size_t size = literal_size(text + at);
    if (size == 0 || !ends_scalar(text[at + size])) tape.decline_at(at);
  }
}

LOGWELD_INLINE inline void check_exponents(json_tape& tape, offset_list starts) {
  for (const std::uint32_t at : starts) {
    // The tape ends in a brace, so something follows an exponent.
    std::string_view rest = tape.text.view().substr(at);
    if (!consume_exponent(rest) || !ends_scalar(rest.front())) tape.decline_at(at);
  }
}

}  // namespace logweld::detail
