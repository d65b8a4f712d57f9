// Finding a file's separator by trying the usual ones on its first rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>

#include "logweld/result.hpp"

namespace logweld::detail {

/// How many rows at a file's start decide its separator and its width.
inline constexpr std::size_t deciding_rows = 100;

inline constexpr std::array<std::string_view, 6> usual_separators{"\u1111", "\x01", "\t", "|", ";", ","};

/// For a message: the usual separator whose first byte `text` has most often, and else a comma.
inline std::string_view commonest_separator(std::string_view text) {
  const auto count = [&](std::string_view each) { return text.contains(each) ? std::ranges::count(text, each[0]) : 0; };
  return std::ranges::max(usual_separators | std::views::reverse, {}, count);
}

/// How a file's first rows fare with each of the usual separators, which it knows by their index.
class separator_vote {
 public:
  void add_good(std::size_t separator, std::size_t rows = 1) { good_[separator] += rows; }

  void add_bad(std::size_t separator, std::uint64_t line, const reject& error) {
    const bool has_its_fields = error.reason > reason::field_count;
    if (has_its_fields && cut_[separator]++ == 0) faults_[separator] = describe(line, error);
  }

  bool has_winner() const { return std::ranges::count(good_, good_[leader(good_)]) == 1; }

  /// The one with the most good rows. Empty if there are none. Throws option_error for a tie.
  std::string winner() const {
    const std::size_t best = leader(good_);
    if (good_[best] == 0) return {};
    if (has_winner()) return std::string(usual_separators[best]);
    const auto* const tied = std::find(good_.begin() + best + 1, good_.end(), good_[best]);
    throw option_error("separator", fmt::format("is needed: {:?} and {:?} fit equally well", usual_separators[best],
                                                usual_separators[static_cast<std::size_t>(tied - good_.begin())]));
  }

  /// If no row was good but one separator gave rows their fields, something else is at fault, and this throws it.
  void blame_other_options() const {
    const std::size_t likeliest = leader(cut_);
    if (cut_[likeliest] == 0) return;
    throw option_error(
        fmt::format("no line is good. Split at {:?}, {}", usual_separators[likeliest], faults_[likeliest]));
  }

  static std::string describe(std::uint64_t line, const reject& error) {
    return fmt::format("line {} is {}: {}", line, error.reason, error.detail);
  }

 private:
  using counts = std::array<std::size_t, usual_separators.size()>;

  static std::size_t leader(const counts& votes) {
    return static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
  }

  counts good_{};
  counts cut_{};  ///< The bad rows that had all their fields.
  std::array<std::string, usual_separators.size()> faults_{};
};

}  // namespace logweld::detail
