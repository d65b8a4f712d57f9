// Accounting for a line that was refused.
#pragma once

#include <cstddef>
#include <string_view>

#include "logweld/counters.hpp"
#include "logweld/detail/lines.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

inline void count_refused(const reject& error, counters& counts) {
  ++counts.lines;
  ++(error.reason == reason::blank ? counts.blank : counts.rejected);
}

/// Counts a line that was refused, and reports it unless it is blank.
inline void report_line(std::string_view line, reject& error, counters& counts, const reject_handler& on_reject) {
  constexpr std::size_t kept_of_too_long = 1024;
  count_refused(error, counts);
  if (error.reason == reason::blank) return;
  error.line = counts.lines;
  error.text = error.reason == reason::too_long ? excerpt(without_debris(line), kept_of_too_long) : line;
  on_reject(error);
}

}  // namespace logweld::detail
