// JSON's first tier for one short object. The scan's passes need a window of lines to pay for their start, so this goes
// from token to token instead, and finds each string's end in a list of the text's quotes.
//
// It accepts valid objects that nest at most 62 deep, and have no whitespace between tokens and no escape in a
// top-level key. It declines all else. The text is known to be UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "logweld/detail/compiler.hpp"
#include "logweld/detail/digits.hpp"
#include "logweld/detail/json_marks.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/json_walk.hpp"
#include "logweld/detail/masks.hpp"

namespace logweld::detail {

/// Past this size, the scan is quicker.
inline constexpr std::size_t longest_stepped = 512;

template <class Simd>
class json_stepper {
 public:
  /// Whether a glance at a padded object shows spaces, or a run of numbers, which the scan reads sooner.
  LOGWELD_INLINE static bool suits_the_scan(std::string_view object) {
    const std::size_t colon = first_of(Simd::equal(object.data(), ':'));
    if (colon + 1 < object.size() && object[colon + 1] == ' ' && object[colon - 1] == '"') return true;
    const char* const middle = object.data() + object.size() / 2;
    return object.size() > 2 * block_size &&
           count_of(Simd::equal(middle, ',')) > count_of(Simd::equal(middle, '"')) + 2;
  }

  /// `object` is padded and has_braces(). Both lists have room for its size and a block more.
  LOGWELD_INLINE json_stepper(std::string_view object, std::uint32_t* stops, std::uint32_t* key_quotes)
      : text_(object.data()), size_(static_cast<std::uint32_t>(object.size())), stop_(stops), key_quote_(key_quotes) {
    for (std::uint32_t at = 0; at < size_; at += block_size) {
      const mask marks = Simd::string_stops(text_ + at) & first_bytes(size_ - at);
      stops = Simd::template write_indexes<8>(marks, at, stops);
    }
    // A string that is never closed stops at the last brace.
    *stops = size_ - 1;
  }

  /// Returns the end of the offsets of the top-level keys' quotes, or null to decline.
  LOGWELD_INLINE std::uint32_t* run() {
    if (size_ == 2) return key_quote_;
    for (;;) {
      if ((stack_ & 1U) != 0 && !take_key()) return nullptr;
      const step value = take_value();
      if (value == step::opened) continue;
      if (value == step::bad) return nullptr;
      if (!take_closers_and_comma()) return stack_ == 1 && at_ == size_ ? key_quote_ : nullptr;
    }
  }

 private:
  enum class step : std::uint8_t { bad, opened, taken };

  char closer() const { return (stack_ & 1U) != 0 ? '}' : ']'; }

  /// Of an object or an array it takes only the opener, and calls an empty one taken.
  LOGWELD_INLINE step take_value() {
    const char first = text_[at_];
    if (first == '"') [[likely]]
      return take_string(true) ? step::taken : step::bad;
    if (first != '{' && first != '[') return take_scalar() ? step::taken : step::bad;
    if (stack_ >> 62U != 0) return step::bad;
    stack_ = 2 * stack_ + (first == '{' ? 1 : 0);
    return text_[++at_] == closer() ? step::taken : step::opened;
  }

  /// False at a fault or at the end. Only a closer can be the last byte, so nothing else need look for the end.
  LOGWELD_INLINE bool take_closers_and_comma() {
    for (char next = 0; (next = text_[at_++]) != ',';) {
      if (next != closer()) return false;
      stack_ /= 2;
      if (stack_ == 1 || at_ == size_) return false;
    }
    return true;
  }

  LOGWELD_INLINE bool take_key() {
    const bool is_top = stack_ == outermost;
    key_quote_[0] = at_;
    if (text_[at_] != '"' || !take_string(!is_top)) return false;
    key_quote_[1] = at_ - 1;
    key_quote_ += is_top ? 2 : 0;
    return text_[at_++] == ':';
  }

  /// Its opening quote is the next stop, since no other token has one.
  LOGWELD_INLINE bool take_string(bool may_escape) {
    while (text_[at_ = *++stop_] != '"') [[unlikely]] {
      if (text_[at_] != '\\' || !may_escape || !escapes_.is_good(text_ + at_ + 1)) return false;
      if (stop_[1] == at_ + 1) ++stop_;
    }
    ++at_;
    ++stop_;
    return true;
  }

  LOGWELD_INLINE bool take_scalar() {
    const char* const start = text_ + at_;
    const std::string_view token = between(start, json_walk<Simd>::template find<',', '}', ']'>(start));
    at_ += static_cast<std::uint32_t>(token.size());
    if (*start >= 'a') return !token.empty() && literal_size(start) == token.size();
    const bool is_short_integer =
        token.size() - 1 < 8 && *start != '0' && read_eight_digits(start, token.size()).all_digits();
    return is_short_integer || is_json_number(token);
  }

  // As in bracket_matcher: a 1, and then a bit for each open bracket, which is 1 for a curly one.
  static constexpr mask outermost = 0b11;

  const char* text_;
  std::uint32_t size_;
  std::uint32_t at_ = 1;
  const std::uint32_t* stop_;  ///< The offsets of quotes, backslashes and control characters, from `at_` on.
  std::uint32_t* key_quote_;
  mask stack_ = outermost;
  escape_checker escapes_;
};

}  // namespace logweld::detail
