// Accounting for the cards that have no customer.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "logweld/amount.hpp"
#include "logweld/card_totals.hpp"
#include "logweld/counters.hpp"
#include "logweld/detail/card_number.hpp"
#include "logweld/result.hpp"

namespace logweld {

/// One reject for all the rows of a card, which is its text.
struct unknown_card {
  reject error;
  std::uint64_t rows = 0;
  std::string total;  ///< In major units.
};

/// Calls `visit(const unknown_card&)` for each card, in byte order, and moves its rows from `parsed` to `rejected`.
template <class Visit>
void reject_unknown_cards(const card_totals& cards, counters& counts, const Visit& visit) {
  std::vector<std::string> sorted;
  sorted.reserve(cards.size());
  std::uint64_t rows = 0;
  cards.for_each([&](const card_total& each) {
    sorted.emplace_back(each.card);
    rows += each.rows;
  });
  const std::string_view advice = rows == counts.parsed ? ". No card has one; check `card`, which counts from 0" : "";
  std::ranges::sort(sorted);
  for (const std::string& card : sorted) {
    const card_total each = cards.find(card);
    counts.parsed -= each.rows;
    counts.rejected += each.rows;
    const std::string total = format_amount(each.total, cards.scale());
    const std::string detail = fmt::format("the card {} has no customer; its {} {} to {}{}", mask_card(card), each.rows,
                                           each.rows == 1 ? "row comes" : "rows come", total, advice);
    visit(unknown_card{{.reason = reason::unknown_card, .detail = detail, .text = card}, each.rows, total});
  }
}

}  // namespace logweld
