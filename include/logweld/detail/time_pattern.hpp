// Java's date patterns, such as `dd/MMM/yyyy:HH:mm:ss Z`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/detail/text.hpp"
#include "logweld/detail/time_text.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

class time_pattern {
 public:
  /// Throws option_error, naming what was probably meant.
  explicit time_pattern(std::string_view pattern) {
    for (std::string_view rest = pattern; !rest.empty();) {
      if (is_letter(rest.front())) {
        add_letters(rest);
      } else {
        add_literal(rest);
      }
    }
    check_parts();
    for (std::size_t i = 0; i < steps_.size(); ++i) set_width(i);
  }

  bool has_offset() const { return has(part::offset); }
  bool has_whole_date() const { return has(part::year) && has(part::month) && has(part::day); }

  /// Leaves alone the parts that the pattern lacks.
  bool read(time_cursor& in, time_parts& parts) const {
    int half_day = 0;
    for (const step& next : steps_) {
      if (!read_step(next, in, parts, half_day)) return false;
    }
    if (twelve_hour_) parts.hour = parts.hour % 12 + 12 * half_day;
    return in.done();
  }

 private:
  enum class part : std::uint8_t {
    literal,
    year,
    month,
    day,
    weekday,
    hour,
    half_day,
    minute,
    second,
    fraction,
    offset
  };

  struct step {
    part what = part::literal;
    std::string text{};  ///< The literal, or the pattern's letters.
    // The number of digits; 0 for what is no number.
    std::size_t fewest = 0, most = 0;
    bool counts_milliseconds = false;
    bool after_space = false;
  };

  [[noreturn]] static void fail(std::string_view problem) { throw option_error("time_format", problem); }

  bool has(part what) const { return std::ranges::contains(steps_, what, &step::what); }

  void add_literal(std::string_view& rest) {
    if (steps_.empty() || steps_.back().what != part::literal) steps_.emplace_back();
    std::string& text = steps_.back().text;
    if (rest.size() > 1 && rest[0] == '%' && is_letter(rest[1])) {
      fail("takes a Java pattern, not strftime's: %Y-%m-%d %H:%M:%S is written yyyy-MM-dd HH:mm:ss");
    }
    bool quoted = false;
    do {
      if (rest.empty()) fail("a quote is never closed; a literal one is written ''");
      if (consume(rest, "''")) {
        text += '\'';
      } else if (consume(rest, "'")) {
        quoted = !quoted;
      } else {
        text += rest.front();
        rest.remove_prefix(1);
      }
    } while (quoted);
  }

  void add_letters(std::string_view& rest) {
    const std::string_view letters = take_prefix(rest, rest.find_first_not_of(rest.front()));
    const part what = part_of(letters);
    if (has(what)) {
      const bool confusable = what == part::month || what == part::minute;
      fail(fmt::format("{} repeats a part of the time{}", letters,
                       confusable ? "; MM is the month and mm the minute" : ""));
    }
    twelve_hour_ |= letters.front() == 'h';
    const bool number = what != part::weekday && what != part::half_day && what != part::offset && letters != "MMM";
    steps_.push_back({what, std::string(letters), number ? 1U : 0U, number ? 2U : 0U});
  }

  static part part_of(std::string_view letters) {
    const auto up_to = [&](std::size_t count, part what) {
      if (letters.size() > count) fail(fmt::format("{} is not supported; write {}", letters, letters.substr(0, count)));
      return what;
    };
    switch (letters.front()) {
      case 'y':
        if (letters != "yy" && letters != "yyyy") fail(fmt::format("{} is not supported; write yyyy or yy", letters));
        return part::year;
      case 'M':
        return up_to(3, part::month);
      case 'd':
        return up_to(2, part::day);
      case 'E':
        return up_to(3, part::weekday);
      case 'H':
      case 'h':
        return up_to(2, part::hour);
      case 'a':
        return up_to(1, part::half_day);
      case 'm':
        return up_to(2, part::minute);
      case 's':
        return up_to(2, part::second);
      case 'S':
        return up_to(9, part::fraction);
      case 'X':
      case 'Z':
        return up_to(3, part::offset);
      default:
        fail(fmt::format("{} is not supported; {}", letters, advice_for(letters.front())));
    }
  }

  static std::string_view advice_for(char letter) {
    switch (letter) {
      case 'Y':
        return "it is the week-based year, and you probably mean yyyy";
      case 'u':
        return "you probably mean yyyy";
      case 'D':
        return "it is the day of the year, and you probably mean dd";
      case 'k':
      case 'K':
        return "you probably mean HH";
      case 'z':
      case 'x':
        return "an offset is XXX, and zone names are not read";
      default:
        return "the letters are y M d E H h a m s S X Z, and others need quotes, as in 'T'; the epoch formats are "
               "epoch_s, epoch_ms, epoch_us and epoch_ns";
    }
  }

  void check_parts() const {
    if (twelve_hour_ && !has(part::half_day))
      fail("h is the 12-hour clock and needs a (AM or PM); you probably mean HH");
    if (!twelve_hour_ && has(part::half_day)) fail("a (AM or PM) needs the 12-hour clock; you probably mean hh");
    if (has(part::minute) && !has(part::hour) && has(part::day))
      fail("mm is the minute; you probably mean MM, the month");
    if (has(part::fraction) && !has(part::second)) fail("S is a fraction of a second; you probably mean ss");
    if (std::ranges::none_of(steps_, [](const step& each) { return each.most != 0; })) fail("has no number to read");
  }

  void set_width(std::size_t i) {
    step& number = steps_[i];
    if (number.most == 0) return;
    const step none;
    const step& before = i > 0 ? steps_[i - 1] : none;
    const step& after = i + 1 < steps_.size() ? steps_[i + 1] : none;
    const bool touches = before.most != 0 || after.most != 0;
    number.after_space = before.text.ends_with(' ') && !touches;
    if (number.what == part::year || (number.what == part::fraction && touches)) {
      number.fewest = number.most = number.text.size();
    } else if (number.what == part::fraction) {
      number.counts_milliseconds = !before.text.ends_with('.') && !before.text.ends_with(',');
      number.most = number.counts_milliseconds ? 3 : 9;
    } else if (touches) {
      number.fewest = 2;
    }
  }

  bool read_step(const step& next, time_cursor& in, time_parts& parts, int& half_day) const {
    static constexpr std::array<std::string_view, 12> months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                             "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    static constexpr std::array<std::string_view, 7> weekdays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    static constexpr std::array<std::string_view, 2> half_days{"AM", "PM"};
    const auto digits = [&](int& value) { return in.digits(next.fewest, next.most, value); };
    const auto keep = [](std::string_view read, std::string_view& where) { return !(where = read).empty(); };

    // syslog pads with a space: "Jul  4".
    if (next.after_space) in.literal(" ");
    switch (next.what) {
      case part::literal:
        return in.literal(next.text);
      case part::year:
        if (digits(parts.year).empty()) return false;
        if (next.most == 2) parts.year += 2000;
        return true;
      case part::month:
        if (next.most != 0) return !digits(parts.month).empty();
        if (!in.name(months, parts.month)) return false;
        ++parts.month;
        return true;
      case part::day:
        return !digits(parts.day).empty();
      case part::weekday:
        return in.name(weekdays, parts.weekday.emplace());
      case part::hour:
        if (twelve_hour_) return !digits(parts.hour).empty() && parts.hour >= 1 && parts.hour <= 12;
        return keep(digits(parts.hour), parts.hour_digits);
      case part::half_day:
        return in.name(half_days, half_day);
      case part::minute:
        return keep(digits(parts.minute), parts.minute_digits);
      case part::second:
        return keep(digits(parts.second), parts.second_digits);
      case part::fraction:
        if (!next.counts_milliseconds) {
          return keep(in.fraction(next.fewest, next.most, parts.millisecond), parts.fraction_digits);
        }
        if (!keep(digits(parts.millisecond), parts.fraction_digits)) return false;
        if (parts.fraction_digits.size() < 3) parts.fraction_digits = {};
        return true;
      case part::offset:
        return in.offset(parts.offset);
    }
    return false;
  }

  std::vector<step> steps_;
  bool twelve_hour_ = false;
};

}  // namespace logweld::detail
