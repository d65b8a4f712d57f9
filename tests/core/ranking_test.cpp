#include "logweld/ranking.hpp"

#include <map>

#include "generator.hpp"
#include "logweld/customer_table.hpp"
#include "logweld/row_key.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ranking, equals_what_ordered_maps_give) {
  generator random;
  std::map<std::string, std::string> owners;
  std::map<std::string, std::int64_t> spent;
  std::map<std::string, std::int64_t> unknown_spent;
  std::string table;
  card_totals cards(2);
  for (int i = 0; i < 60'000; ++i) {
    const std::string card =
        random.pick({"0", "9", "A0"}) + random.several(random.one_in(2) ? 4 : 24, {"0", "0", "7", "9"});
    const auto [owner, is_new] =
        owners.try_emplace(card, random.one_in(9) ? "" : fmt::format("客{}", random.below(9000)));
    if (!owner->second.empty() && (is_new || random.one_in(9))) table += fmt::format("{},{}\n", card, owner->second);
    const auto amount = static_cast<std::int64_t>(random.below(200)) - 50;
    cards.add({card, amount});
    (owner->second.empty() ? unknown_spent[card] : spent[owner->second]) += amount;
  }
  std::vector<customer_total> expected;
  expected.reserve(spent.size());
  for (const auto& [customer, total] : spent) expected.push_back({customer, total});
  std::ranges::stable_sort(expected, std::greater(), &customer_total::total);

  customer_table customers(table);
  ranking ranked(2);
  const card_totals unknown = ranked.add(cards, customers);
  EXPECT_EQ(cards.size(), owners.size());
  EXPECT_EQ(ranked.top(), expected);
  EXPECT_EQ(ranked.top(777), std::vector(expected.begin(), expected.begin() + 777));
  EXPECT_EQ(unknown.size(), unknown_spent.size());
  for (const auto& [card, total] : unknown_spent) EXPECT_TRUE(unknown.find(card).total == total) << card;
}

TEST(ranking, only_a_final_total_must_be_within_the_limit) {
  ranking ranked(2);
  ranked.add("a", amount_sum{amount_limit} * 1'000'000);
  ranked.add("b", 1);
  EXPECT_THROW(ranked.top(0), std::range_error);
  ranked.add("a", amount_sum{amount_limit} * -1'000'001 + 1);
  EXPECT_THAT(ranked.top(), ElementsAre(customer_total{"b", 1}, customer_total{"a", 1 - amount_limit}));
}

TEST(ranking, a_card_that_is_too_large_is_masked) {
  card_totals cards(0);
  cards.add({"4111111111111234", amount_limit});
  EXPECT_THAT([&] { ranking::of_cards(cards).top(); }, ThrowsMessage<std::range_error>(HasSubstr("of ****1234 has")));
}

TEST(ranking, refuses_what_it_could_not_keep_or_print) {
  for (const char* name : {"", "a\tb", "a\n", "\x1B[2J", "\xFF"})
    EXPECT_THROW(ranking(2).add(name, 1), std::invalid_argument);
  EXPECT_THROW(card_totals(2).add({"41**"}), std::invalid_argument);
  EXPECT_THROW(card_totals(2).merge(card_totals(3)), std::invalid_argument);
}

TEST(customer_table, names_the_line_of_a_fault) {
  const auto loading = [](std::string_view text) { return [=] { const customer_table table(text); }; };
  const auto says = [](const char* part) { return ThrowsMessage<std::runtime_error>(HasSubstr(part)); };
  EXPECT_THAT(loading("card,customer\n\n4111111111111234,a\n4111 1111 1111 1234,b\n"),
              says("line 4: the card ****1234 already"));
  EXPECT_THAT(loading("1,a\n2,\n"), says("line 2: the customer is empty"));
  EXPECT_THAT(loading("1,a\n,,\n2,b,c\n"), says("line 3: the row has 3 fields"));
  EXPECT_THAT(loading("卡号,客户\n5.5E+15,a\n1,b\n"), says("line 2: the card was saved as a number"));
}

TEST(customer_table, may_have_titles_above_its_header) {
  EXPECT_EQ(customer_table("2018 customers\n\nBranch:,north,\n卡号,客户\n1,a\n2,b\n").size(), 2U);
}

TEST(row_keys, are_those_of_the_tables_in_use) {
  EXPECT_EQ(row_keys::reversed("0034"), "4300");
  // From Java 17's hashCode; the second is negative.
  EXPECT_EQ(row_keys::hash("4111111111111111"), "Bd-4111111111111111");
  EXPECT_EQ(row_keys::hash("5555555555554444"), "lg-5555555555554444");
  EXPECT_EQ(row_keys::md5("abc"), "9001_abc");
}

TEST(amounts, have_exactly_their_decimals) {
  EXPECT_EQ(format_amount(-7, 2), "-0.07");
  EXPECT_EQ(format_amount(0, 3), "0.000");
  EXPECT_EQ(format_amount(1200, 0), "1200");
  EXPECT_EQ(format_amount(amount_sum{INT64_MIN} * 10, 1), "-9223372036854775808.0");
}

}  // namespace
}  // namespace logweld::test
