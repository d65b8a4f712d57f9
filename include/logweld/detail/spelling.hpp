// Guessing which name a misspelt one stands for, for a message.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/detail/text.hpp"

namespace logweld::detail {

/// How many letters must be added, dropped or changed, whatever their case.
inline std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});  // NOLINT(modernize-use-ranges)
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t changed = diagonal + (to_lower(letter) == to_lower(to[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

/// The nearest of `names` that is within two letters of `typed`, or holds it, or is in it. Empty if there is none.
inline std::string_view likely_meant(std::string_view typed, std::span<const std::string> names) {
  typed = excerpt(typed);
  std::string_view best;
  std::size_t least = SIZE_MAX;
  for (const std::string_view name : names) {
    const std::size_t distance = edit_distance(typed, name);
    const bool is_near = distance <= 2 || typed.contains(name) || name.contains(typed);
    if (typed.size() < 3 || !is_near || distance >= least) continue;
    best = name;
    least = distance;
  }
  return best;
}

}  // namespace logweld::detail
