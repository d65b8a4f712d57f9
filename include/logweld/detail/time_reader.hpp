// From a time's text to epoch milliseconds, in any of the formats.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "logweld/detail/compiler.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/detail/time_epoch.hpp"
#include "logweld/detail/time_pattern.hpp"
#include "logweld/detail/time_shape.hpp"
#include "logweld/detail/time_text.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/detail/zone.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

class time_reader {
 public:
  /// Empty options are not given. Throws option_error for a bad one.
  time_reader(std::string_view format, std::string_view zone, std::string_view date, bool fast_path)
      : format_(format), epoch_(epoch_format::named(format)), fast_path_(fast_path) {
    if (!is_utf8(format)) throw option_error("time_format", "must be UTF-8");
    if (!epoch_ && !format.empty()) pattern_.emplace(format);
    if (!zone.empty()) offsets_.emplace(load_zone(zone), offset_cache::clock::wall);
    if (!date.empty() && !read_date(date, given_)) {
      throw option_error("date", fmt::format("{:?} is not a date, written like 2018-05-29", excerpt(date)));
    }
  }

  /// Throws option_error if the format needs an option that is not given. Call it before read().
  void require_options() const {
    if (!offsets_ && !epoch_ && !(pattern_ && pattern_->has_offset())) {
      throw option_error("zone",
                         "is needed, since a guess would be hours wrong: give the zone that the times were written in, "
                         "such as Asia/Shanghai, UTC, +08:00 or local");
    }
    if (pattern_ && !pattern_->has_whole_date() && !given_.has_date) {
      throw option_error("date", "is needed, as in 2018-05-29, since `time_format` lacks the year, month or day");
    }
  }

  LOGWELD_INLINE bool read(std::string_view text, std::int64_t& millis, reject& error) {
    if (shape_.read(text, millis)) [[likely]] {
      return true;
    }
    // A variable of its own, so that the caller's can stay in a register.
    std::int64_t read = 0;
    const bool good = read_general(text, read, error);
    millis = read;
    return good;
  }

  const time_shape& shape() const { return shape_; }

 private:
  LOGWELD_NOINLINE bool read_general(std::string_view text, std::int64_t& millis, reject& error) {
    if (epoch_) return epoch_->read(text, millis, error);
    time_parts parts = given_;
    time_cursor in(text);
    if (!(pattern_ ? pattern_->read(in, parts) : read_default_time(in, parts))) {
      return refuse_format(text, text.size() - in.rest().size(), error);
    }
    if (!pattern_ && !parts.has_date) {
      return refuse(error, reason::bad_time, 0, "{:?} has no date; give the day with `date`, as in 2018-05-29",
                    excerpt(text));
    }
    if (!parts.date_exists() || parts.hour > 23 || parts.minute > 59 || parts.second > 59) {
      return refuse_value(text, parts, error);
    }
    const std::chrono::sys_days date(parts.date());
    if (parts.weekday && static_cast<unsigned>(*parts.weekday) != std::chrono::weekday(date).c_encoding()) {
      return refuse(error, reason::bad_time, 0, "{:?} has the wrong weekday for {:04}-{:02}-{:02}", excerpt(text),
                    parts.year, parts.month, parts.day);
    }

    const std::int64_t day = date.time_since_epoch().count();
    const std::int64_t second = parts.hour * 3600 + parts.minute * 60 + parts.second;
    const int written = parts.offset.value_or(0);
    const offset_cache::day_offsets offsets =
        offsets_ && !parts.offset ? offsets_->of(day) : offset_cache::day_offsets{.before = written, .after = written};
    millis = (day * seconds_per_day + second - offsets.at(second)) * 1000 + parts.millisecond;

    // Learning costs more than it saves if each time is of another day.
    if (fast_path_ && day == last_day_ && offsets.before == offsets.after) shape_.learn(text, parts, millis);
    last_day_ = day;
    return true;
  }

  LOGWELD_COLD bool refuse_format(std::string_view text, std::size_t at, reject& error) const {
    const std::string_view shown = excerpt(text);
    if (pattern_) return refuse(error, reason::bad_time, at, "{:?} does not fit `time_format` {:?}", shown, format_);
    const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    const char next = digits < text.size() ? text[digits] : '.';
    if (digits >= 9 && digits != 14 && digits != 17 && next == '.') {
      return refuse(error, reason::bad_time, 0, "{:?} is a number; if it counts from 1970, set `time_format` to {}",
                    shown, epoch_format::likely_name(digits));
    }
    if ((digits == 1 || digits == 2) && digits < text.size() && (next == '/' || next == '-' || next == '.')) {
      return refuse(error, reason::bad_time, 0,
                    "{0:?} does not start with a four-digit year; say how to read it with `time_format`, such as "
                    "'dd{1}MM{1}yyyy HH:mm:ss' or 'MM{1}dd{1}yyyy HH:mm:ss'",
                    shown, next);
    }
    return refuse(error, reason::bad_time, at,
                  "{:?} is not a time like 2018-05-29 17:03:20.586; another form needs a pattern in `time_format`",
                  shown);
  }

  LOGWELD_COLD static bool refuse_value(std::string_view text, const time_parts& parts, reject& error) {
    if (parts.date_exists()) {
      return refuse(error, reason::bad_time, 0, "{:?} is not on the clock, which ends at 23:59:59", excerpt(text));
    }
    return refuse(error, reason::bad_time, 0, "{:?} is not in the calendar, read as year {}, month {}, day {}{}",
                  excerpt(text), parts.year, parts.month, parts.day,
                  parts.month > 12 ? "; check the order of day and month in `time_format`" : "");
  }

  time_shape shape_;
  std::string format_;
  std::optional<epoch_format> epoch_;
  std::optional<time_pattern> pattern_;
  std::optional<offset_cache> offsets_;
  time_parts given_;  ///< The `date` option.
  bool fast_path_;
  std::int64_t last_day_ = 0;
};

}  // namespace logweld::detail
