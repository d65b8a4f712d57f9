// How many bad lines a run may have and still succeed.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "logweld/counters.hpp"
#include "logweld/detail/option_values.hpp"

namespace logweld {

class reject_limit {
 public:
  /// A count, or a percentage of the lines with up to six decimals. Throws option_error.
  static reject_limit parse(std::string_view text) {
    if (const auto count = detail::parse_unsigned<std::uint64_t>(text)) return {*count, 0};
    if (text.ends_with('%')) {
      const auto share = detail::parse_fixed_point(text.substr(0, text.size() - 1), 6);
      if (share && *share <= all) return {0, *share};
    }
    detail::refuse_value("max_rejects", text, "a count, such as 100, or a percentage, such as 0.5%");
  }

  static reject_limit none() { return {0, 0}; }

  /// For a run that names no limit: none, unless its rejects are kept. Then 100 lines or 1%, whichever is more.
  static reject_limit by_default(bool rejects_are_kept) {
    return rejects_are_kept ? reject_limit(100, one_percent) : none();
  }

  /// Why the run has failed, if it has.
  std::optional<std::string> breach(const counters& counts) const {
    const std::uint64_t allowed = std::max(count_, counts.lines / all * share_ + counts.lines % all * share_ / all);
    if (counts.rejected > allowed) return fmt::format("`max_rejects` allows {}", allowed);
    if (counts.rejected > 0 && counts.parsed == 0 && share_ != all) return "no line was good";
    return std::nullopt;
  }

  /// Whether so many rejects fail a run, whatever lines follow them.
  bool is_hopeless(std::uint64_t rejected) const { return share_ == 0 && rejected > count_; }

 private:
  static constexpr std::uint64_t one_percent = 1'000'000;
  static constexpr std::uint64_t all = 100 * one_percent;

  reject_limit(std::uint64_t count, std::uint64_t share) : count_(count), share_(share) {}

  std::uint64_t count_;
  std::uint64_t share_;  ///< Out of `all`.
};

}  // namespace logweld
