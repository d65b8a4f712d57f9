// A card number's one spelling. No reject here shows any part of a card.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"

namespace logweld {

/// All that a message may show of a card: `****1111`.
inline std::string mask_card(std::string_view card) {
  return fmt::format("****{}", card.substr(card.size() - std::min<std::size_t>(card.size(), 4)));
}

}  // namespace logweld

namespace logweld::detail {

using card_digits = std::array<char, 64>;

/// Spreadsheets keep digits as text by writing `'4111` or `="4111"`.
constexpr std::string_view without_text_marker(std::string_view text) {
  if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"')) return text.substr(2, text.size() - 3);
  consume(text, "'");
  return text;
}

constexpr bool passes_luhn(std::string_view card) {
  int sum = 0;
  for (std::size_t i = 0; i < card.size(); ++i) {
    if (!is_digit(card[i])) return false;
    const int digit = (card[i] - '0') * ((card.size() - i) % 2 == 0 ? 2 : 1);
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 == 0;
}

/// Such a field is a word of a header or a totals row, or of the wrong column, and must not be ranked as a card.
LOGWELD_COLD inline bool refuse_no_digits(std::string_view text, reject& error) {
  return refuse(error, reason::bad_card, 0,
                "the card {}; check `card`, which counts from 0, or pass over a header with `skip` and a row of totals "
                "with `skip_footer`",
                text.empty() ? "is empty" : "has no digit");
}

LOGWELD_COLD inline bool refuse_card_text(std::string_view text, reject& error) {
  std::string_view why =
      "the card has more than ASCII letters, digits, spaces and hyphens; check `card`, which counts from 0";
  if (text.contains("*")) why = "the card is masked, and cannot be told from others; export the whole number";
  if (text.contains("E+") || text.contains("e+") || text.ends_with(".0")) {
    why = "the card was saved as a number, which loses digits; export it again with the column as text";
  }
  return refuse(error, reason::bad_card, 0, "{}", why);
}

/// `card` is left pointing into `memory`.
inline bool read_card(std::string_view field, bool luhn, card_digits& memory, std::string_view& card, reject& error) {
  const std::string_view text = trim_wide_padding(without_text_marker(trim_wide_padding(field)));
  if (std::ranges::none_of(text, is_digit)) return refuse_no_digits(text, error);
  std::size_t size = 0;
  for (const char c : text) {
    if (c == ' ' || c == '-') continue;
    if (!is_digit(c) && !is_letter(c)) return refuse_card_text(text, error);
    if (size == memory.size()) {
      return refuse(error, reason::bad_card, 0, "the card is longer than {} characters; check `card` and `separator`",
                    memory.size());
    }
    memory[size++] = c;
  }
  card = {memory.data(), size};
  return !luhn || passes_luhn(card) ||
         refuse(error, reason::bad_card, 0, "the card fails its check digit; turn `luhn` off if these cards have none");
}

}  // namespace logweld::detail
