// Taking the card number from a transaction row.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "logweld/detail/backend.hpp"
#include "logweld/detail/card_number.hpp"
#include "logweld/detail/row_walker.hpp"
#include "logweld/result.hpp"

namespace logweld {

struct card_options {
  // As in split_options.
  std::string separator{};
  std::optional<char> escape{};
  std::optional<char> quote = '"';
  std::string encoding{};

  /// The card's field, counting from 0.
  std::size_t card = 7;
  /// Refuses a card whose check digit is wrong.
  bool luhn = false;
};

/// A card is 1 to 64 ASCII letters and digits, with at least one digit, kept as text, once padding, inner spaces and
/// hyphens, and a spreadsheet's `'` or `="..."` are dropped. Masked (`1234****5678`) and mangled (`3.48702E+14`)
/// numbers are `bad_card`. A reject's detail never shows the card.
///
///   logweld::card_extractor cards({.separator = "|", .card = 1});
///   auto card = cards.extract("a|4111 1111 1111 1111");  // 4111111111111111
class card_extractor {
 public:
  /// Throws option_error.
  explicit card_extractor(const card_options& options, const detail::backend& backend = detail::default_backend())
      : row_({.separator = options.separator, .trim = false, .escape = options.escape, .quote = options.quote},
             backend),
        decoder_(options.encoding),
        index_(options.card),
        luhn_(options.luhn) {}

  /// The card lasts until the next call. A row of only separators and padding is refused as `blank`.
  result<std::string_view> extract(std::string_view row) {
    row = detail::without_line_end(row);
    if (!decoder_.decode(row, error_) || !row_.cut(row, error_)) return error_;
    std::string_view card;
    if (index_ < row_.size() && detail::read_card(row_[index_], luhn_, digits_, card, error_)) return card;

    if (detail::is_blank_from(row_, 0)) {
      detail::refuse(error_, reason::blank, 0, "the row is blank");
    } else if (index_ >= row_.size()) {
      detail::refuse(error_, reason::missing_field, row.size(),
                     "`card` is field {}, counting from 0, and the row's last is {}; check it and `separator`", index_,
                     row_.size() - 1);
    } else {
      error_.offset = row_.offset_of(row_[index_]);
    }
    return error_;
  }

 private:
  detail::any_row row_;
  detail::line_decoder decoder_;
  std::size_t index_;
  bool luhn_;
  detail::card_digits digits_{};
  reject error_;
};

}  // namespace logweld
