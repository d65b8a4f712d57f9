// From an amount's text to minor units. No message here shows the text, which may be a card in the wrong column.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "logweld/amount.hpp"
#include "logweld/detail/card_number.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/plain_number.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

class amount_reader {
 public:
  /// The text has at most `decimals` digits that matter after `mark`, which is a point or a comma.
  amount_reader(std::size_t decimals, char mark) : decimals_(decimals), mark_(mark) {}

  /// Accepts or declines padded text such as `-136.7`.
  template <class Simd>
  LOGWELD_INLINE bool read_plain(std::string_view text, std::int64_t& amount) const {
    return plain_number::read<Simd>(text, mark_).to_scaled(decimals_, 15, amount);
  }

  LOGWELD_NOINLINE bool read(std::string_view text, std::int64_t& amount, reject& error) const {
    const auto bad = [&](std::string_view why) { return refuse(error, reason::bad_amount, 0, "the amount {}", why); };
    if (trim_wide_padding(text).empty()) return bad("is empty; check `amount`, or pass over such rows with `where`");
    adornments seen;
    seen.take(text, "(");
    const std::string_view number = take_prefix(text, text.find_first_not_of("0123456789.,"));
    seen.take(text, ")");
    if (!text.empty() || !seen.make_sense() || std::ranges::none_of(number, is_digit)) {
      return bad(
          "is not a number with at most one sign and one currency sign; check `amount`, which counts from 0. If "
          "this is a header, give `card` and `amount` its names, or use `skip`");
    }

    const std::string_view whole = number.substr(0, number.find(mark_));
    const std::string_view fraction = number.substr(std::min(number.size(), whole.size() + 1));
    if (!is_grouped(whole) || number.back() == mark_ || !std::ranges::all_of(fraction, is_digit)) {
      return bad(
          fmt::format("does not fit the decimal mark '{0}', with '{1}' only between groups of three digits; if "
                      "'{1}' marks the decimals, set `decimal_mark` to '{1}'",
                      mark_, group_mark()));
    }
    if (fraction.find_first_not_of('0', decimals_) != std::string_view::npos) {
      return bad(fmt::format("has more than {} decimals; check `scale`, `minor_units` and `decimal_mark`", decimals_));
    }

    amount = 0;
    const auto append = [&](char digit) { amount = std::min(amount, amount_limit) * 10 + (digit - '0'); };
    for (const char c : whole) {
      if (is_digit(c)) append(c);
    }
    for (std::size_t i = 0; i < decimals_; ++i) append(i < fraction.size() ? fraction[i] : '0');
    if (amount >= amount_limit) return bad("has more than 15 digits in minor units; check that `amount` is not a card");
    if (seen.minuses + seen.opened != 0) amount = -amount;
    return true;
  }

 private:
  /// What may stand on either side of the number.
  struct adornments {
    std::size_t pluses = 0, minuses = 0, opened = 0, closed = 0, currencies = 0;

    void take(std::string_view& text, std::string_view parenthesis) {
      while (!(text = trim_wide_padding(text)).empty() && !is_digit(text.front())) {
        if (consume(text, "+")) {
          ++pluses;
        } else if (consume(text, "-") || consume(text, "\u2212")) {
          ++minuses;
        } else if (consume(text, parenthesis)) {
          ++(parenthesis == "(" ? opened : closed);
        } else if (consume(text, "$") || consume(text, "¥") || consume(text, "￥") || consume(text, "€") ||
                   consume(text, "£")) {
          ++currencies;
        } else {
          return;
        }
      }
    }

    bool make_sense() const { return pluses + minuses + opened <= 1 && opened == closed && currencies <= 1; }
  };

  char group_mark() const { return mark_ == '.' ? ',' : '.'; }

  /// `whole` has only digits and group marks.
  bool is_grouped(std::string_view whole) const {
    if (!whole.contains(group_mark())) return true;
    for (std::size_t i = 0; i < whole.size(); ++i) {
      if (is_digit(whole[i]) == ((whole.size() - i) % 4 == 0)) return false;
    }
    return whole.front() != '0' && is_digit(whole.front());
  }

  std::size_t decimals_;
  char mark_;
};

}  // namespace logweld::detail
