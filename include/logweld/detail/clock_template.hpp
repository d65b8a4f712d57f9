// Where times of one shape keep their clock. time_shape.hpp makes one, and a primitive of simd.hpp reads by it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace logweld::detail {

struct clock_template {
  static constexpr std::size_t longest = 40;

  /// Where a number is, and how many milliseconds it counts. One that is not there counts none.
  struct number {
    std::uint32_t at = 0, weight = 0;
  };

  std::size_t size = 8;
  /// A byte may differ from the expected one by a value of at most `highest`, which is 0 unless it is a digit.
  std::array<char, longest> expected{}, highest{};
  // For comparing words: a digit differs from '0' in its low four bits only, and still does once its slack is added.
  std::array<char, longest> slack{}, checked{};
  std::array<number, 3> pairs{};    ///< The hour, the minute and the second.
  std::array<number, 3> singles{};  ///< The first digits of the fraction.

  /// For vectors, if it has at most 32 bytes and those nine digits lie within 16: where they are, from `first_digit`
  /// on. -1 stands for a digit that is not there.
  bool suits_vectors = false;
  std::size_t first_digit = 0;
  std::array<std::int8_t, 16> digits{};
};

}  // namespace logweld::detail
