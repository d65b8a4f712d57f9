// The fast path for times: a log's next time mostly differs from its last in the clock's digits alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "logweld/detail/clock_template.hpp"
#include "logweld/detail/simd.hpp"
#include "logweld/detail/time_text.hpp"

namespace logweld::detail {

/// Learns where a time of any format keeps its clock, and then reads each text of that shape by position.
///
///   2018-05-29 17:03:20.586+08:00
///   ===========99=59=59=999======    = must be the same byte; a digit is the highest allowed
class time_shape {
 public:
  std::size_t size() const { return clock_.size; }

  /// Accepts or declines. It reads no byte outside `text`.
  LOGWELD_INLINE bool read(std::string_view text, std::int64_t& millis) const {
    return text.size() == size() && read_padded<simd::portable>(text.data(), millis);
  }

  /// The same for the size() bytes at the start of padded text.
  template <class Simd>
  LOGWELD_INLINE bool read_padded(const char* text, std::int64_t& millis) const {
    const digit_value clock = Simd::read_clock(text, clock_);
    millis = base_ + static_cast<std::int64_t>(clock.value);
    return clock.all_digits() && clock.value < end_of_day_;
  }

  /// `parts` were read from `text` and gave `millis`. Every time of that day must have the same offset from UTC.
  LOGWELD_NOINLINE void learn(std::string_view text, const time_parts& parts, std::int64_t millis) {
    if (text.size() < 8 || text.size() > clock_template::longest) return;
    clock_ = {.size = text.size()};
    text.copy(clock_.expected.data(), size());
    std::ranges::fill(clock_.highest.begin() + size(), clock_.highest.end(), '\xFF');
    clock_.checked.fill('\xFF');
    const auto allow = [&](std::string_view digits, std::size_t i, int highest) {
      const auto at = static_cast<std::size_t>(digits.data() - text.data()) + i;
      clock_.expected[at] = '0';
      clock_.highest[at] = static_cast<char>(highest);
      clock_.slack[at] = static_cast<char>(15 - highest);
      clock_.checked[at] = '\xF0';
      return static_cast<std::uint32_t>(at);
    };
    const auto pair = [&](std::string_view digits, int highest_ten, std::uint32_t weight) {
      if (digits.size() != 2) return clock_template::number{};
      allow(digits, 1, 9);
      return clock_template::number{allow(digits, 0, highest_ten), weight};
    };
    clock_.pairs = {pair(parts.hour_digits, 9, 3'600'000), pair(parts.minute_digits, 5, 60'000),
                    pair(parts.second_digits, 5, 1'000)};

    const std::string_view fraction = parts.fraction_digits;
    std::uint32_t weight = 100;
    for (std::size_t i = 0; i < fraction.size(); ++i, weight /= 10) {
      const std::uint32_t at = allow(fraction, i, 9);
      if (weight != 0) clock_.singles[i] = {at, weight};
    }
    list_digits();
    base_ = millis - static_cast<std::int64_t>(simd::portable::read_clock(text.data(), clock_).value);
    end_of_day_ = seconds_per_day * 1000;
  }

 private:
  void list_digits() {
    clock_.first_digit = clock_.pairs[0].weight != 0 ? clock_.pairs[0].at : clock_.pairs[1].at;
    clock_.suits_vectors = size() <= block_size / 2;
    clock_.digits.fill(-1);
    const auto list = [&](std::size_t i, clock_template::number number, std::size_t digit) {
      if (number.weight == 0) return;
      const std::size_t distance = number.at + digit - clock_.first_digit;
      clock_.suits_vectors &= distance < clock_.digits.size();
      clock_.digits[i] = static_cast<std::int8_t>(distance);
    };
    for (std::size_t i = 0; i < 6; ++i) list(i, clock_.pairs[i / 2], i % 2);
    for (std::size_t i = 0; i < 3; ++i) list(6 + i, clock_.singles[i], 0);
  }

  clock_template clock_;
  std::int64_t base_ = 0;
  std::uint64_t end_of_day_ = 0;  ///< 0 declines all, until there is a shape.
};

}  // namespace logweld::detail
