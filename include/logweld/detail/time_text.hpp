// Reading the parts of a written time, and the default format.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "logweld/detail/compiler.hpp"
#include "logweld/detail/text.hpp"

namespace logweld::detail {

inline constexpr std::int64_t seconds_per_day = 86'400;

/// A time as it was written, not yet checked against the calendar.
struct time_parts {
  bool has_date = false;
  int year = 0, month = 0, day = 0;
  int hour = 0, minute = 0, second = 0, millisecond = 0;
  std::optional<int> offset;   ///< Seconds east of UTC.
  std::optional<int> weekday;  ///< From 0 for Sunday.
  // The digits that the clock was read from, where they alone give the value.
  std::string_view hour_digits, minute_digits, second_digits, fraction_digits;

  std::chrono::year_month_day date() const {
    return {std::chrono::year(year), std::chrono::month(static_cast<unsigned>(month)),
            std::chrono::day(static_cast<unsigned>(day))};
  }
  bool date_exists() const { return year != 0 && date().ok(); }
};

/// Each call reads one thing and moves past it, or returns false.
class time_cursor {
 public:
  explicit time_cursor(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  LOGWELD_INLINE bool literal(std::string_view text) { return consume(rest_, text); }

  /// Returns the digits, or nothing if there are fewer than `fewest`.
  LOGWELD_INLINE std::string_view digits(std::size_t fewest, std::size_t most, int& value) {
    std::size_t count = 0;
    int sum = 0;
    for (; count < most && count < rest_.size() && is_digit(rest_[count]); ++count)
      sum = sum * 10 + (rest_[count] - '0');
    if (count < fewest) return {};
    value = sum;
    const std::string_view read(rest_.data(), count);
    rest_.remove_prefix(count);
    return read;
  }

  LOGWELD_INLINE bool number(std::size_t fewest, std::size_t most, int& value) {
    return !digits(fewest, most, value).empty();
  }

  /// At most nine digits. Those finer than milliseconds are dropped.
  std::string_view fraction(std::size_t fewest, std::size_t most, int& millisecond) {
    const std::string_view read = digits(fewest, most, millisecond);
    for (std::size_t known = read.size(); known < 3; ++known) millisecond *= 10;
    for (std::size_t known = read.size(); known > 3; --known) millisecond /= 10;
    return read;
  }

  /// One of `names`, in any case.
  bool name(std::span<const std::string_view> names, int& index) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!equals_ignoring_case(rest_.substr(0, names[i].size()), names[i])) continue;
      rest_.remove_prefix(names[i].size());
      index = static_cast<int>(i);
      return true;
    }
    return false;
  }

  /// `Z`, `+08`, `+0800` or `+08:00`, up to 18 hours either way.
  bool offset(std::optional<int>& seconds, std::size_t fewest_hour_digits = 2) {
    if (literal("Z") || literal("z")) {
      seconds = 0;
      return true;
    }
    const bool west = literal("-");
    int hours = 0;
    int minutes = 0;
    if ((!west && !literal("+")) || !number(fewest_hour_digits, 2, hours)) return false;
    if (time_cursor colon = *this; colon.literal(":") && colon.number(2, 2, minutes)) {
      *this = colon;
    } else {
      number(2, 2, minutes);
    }
    seconds = (west ? -60 : 60) * (hours * 60 + minutes);
    return minutes < 60 && hours * 60 + minutes <= 18 * 60;
  }

  /// `2018-05-29` or `2018/5/29`.
  bool year_first_date(time_parts& parts) {
    if (!number(4, 4, parts.year)) return false;
    const std::string_view mark = rest_.starts_with('/') ? "/" : "-";
    parts.has_date = true;
    return literal(mark) && number(1, 2, parts.month) && literal(mark) && number(1, 2, parts.day);
  }

 private:
  std::string_view rest_;
};

/// An optional year-first date, `H:mm:ss`, an optional fraction and an optional offset.
inline bool read_default_time(time_cursor& in, time_parts& parts) {
  const bool clock_first = in.rest().size() > 2 && (in.rest()[1] == ':' || in.rest()[2] == ':');
  if (!clock_first && !(in.year_first_date(parts) && (in.literal(" ") || in.literal("T") || in.literal("t")))) {
    return false;
  }
  parts.hour_digits = in.digits(1, 2, parts.hour);
  if (parts.hour_digits.empty() || !in.literal(":")) return false;
  parts.minute_digits = in.digits(2, 2, parts.minute);
  if (parts.minute_digits.empty() || !in.literal(":")) return false;
  parts.second_digits = in.digits(2, 2, parts.second);
  if (parts.second_digits.empty()) return false;
  if (in.literal(".") || in.literal(",")) {
    parts.fraction_digits = in.fraction(1, 9, parts.millisecond);
    if (parts.fraction_digits.empty()) return false;
  }
  if (in.done()) return true;
  in.literal(" ");
  return in.offset(parts.offset) && in.done();
}

/// Whether all of `text` is a date that exists, year first.
inline bool read_date(std::string_view text, time_parts& parts) {
  time_cursor in(text);
  return in.year_first_date(parts) && in.done() && parts.date_exists();
}

}  // namespace logweld::detail
