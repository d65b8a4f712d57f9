#include "logweld/spending.hpp"

#include <fmt/ranges.h>

#include <map>

#include "generator.hpp"
#include "logweld/first_rows.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

/// All that a parser made of some rows.
struct account {
  counters counts;
  std::map<std::string, std::string> totals;
  std::vector<std::string> rejects;

  friend bool operator==(const account&, const account&) = default;
  friend std::ostream& operator<<(std::ostream& out, const account& shown) {
    return out << fmt::format("{} lines, {} skipped, {}, {}", shown.counts.lines, shown.counts.skipped, shown.totals,
                              shown.rejects);
  }
};

std::map<std::string, std::string> listed(const card_totals& totals) {
  std::map<std::string, std::string> cards;
  totals.for_each([&](const card_total& each) {
    cards.emplace(each.card, fmt::format("{} in {}", format_amount(each.total, totals.scale()), each.rows));
  });
  return cards;
}

account add_up(spending_parser& parser, std::string_view rows, std::size_t scale) {
  account made;
  card_totals totals(scale);
  made.counts = parser.add(
      rows, totals, [&](const reject& error) { made.rejects.push_back(fmt::format("{}: {}", error.line, error)); });
  made.totals = listed(totals);
  return made;
}

account add_up(const spending_options& options, std::string_view rows) {
  spending_parser parser(resolve_first_rows(options, rows));
  return add_up(parser, rows, options.total_scale());
}

class row_generator : public generator {
 public:
  /// Card, amount, kind and one more.
  std::string row(const std::string& separator) {
    if (one_in(40))
      return pick({"", "  ", "card", "\xEF\xBB\xBF"}) +
             (one_in(2) ? separator + "AMOUNT" + separator + "kind" + separator : "");
    std::string text;
    for (const std::string& field : {card(), amount(), pick({"in", "out", "in", "北京"})})
      text += dressed(field) + separator;
    text +=
        one_in(8) ? fmt::format("\"{0}{1}{0}\"", several(40, {"xyz", " "}), separator) : several(6, {"M001", " ", "é"});
    return one_in(15) ? mutated(text) : text;
  }

 private:
  std::string digits(std::size_t most) { return several(most, {"0", "1", "4", "9"}); }

  std::string card() {
    return one_in(10) ? pick({"4111 1111", "GIFT1", "'0034", "41**", "4.1E+15", "4242-4242-4242-4242"}) : digits(21);
  }

  std::string amount() {
    if (one_in(10))
      return pick({"1,234.50", "1.234,50", "(3)", "¥7", "4-", "-", ".", "-.5", "1.", "+1", "1e3", "1:0", "/"});
    return pick({"", "", "-"}) + digits(one_in(4) ? 17 : 4) + pick({"", ".", ".", ","}) + digits(one_in(4) ? 10 : 2);
  }

  std::string dressed(const std::string& field) {
    if (one_in(8)) return fmt::format("\"{}\"", field);
    return one_in(3) ? several(one_in(20) ? 90 : 3, {" ", " ", "\x0B"}) + field + several(3, {" "}) : field;
  }
};

spending_options random_spending_options(generator& random) {
  spending_options options{.separator = random.pick({"|", "|", ",", "\t", "ᄑ"}), .card = 0, .amount = 1};
  options.width = random.one_in(3) ? any_width : 4;
  options.scale = random.one_in(2) ? 2 : random.below(max_scale + 1);
  options.decimal_mark = random.one_in(5) ? ',' : '.';
  options.minor_units = random.one_in(8);
  options.negate = random.one_in(4);
  options.luhn = random.one_in(8);
  if (random.one_in(8)) options.quote.reset();
  if (random.one_in(3)) options.where = {random.pick({"2=in", "2!=out", "3="}), "1!=7"};
  if (random.one_in(2)) options.header = fmt::format("Card{0}Amount{0}Kind", options.separator);
  options.count = random.one_in(6);
  if (options.count) options.amount.reset();
  return options;
}

TEST(spending, every_fast_path_agrees_with_the_general_path) {
  row_generator random;
  fenced_memory memory;
  counters all;
  for (int round = 0; round < 300; ++round) {
    const spending_options options = random_spending_options(random);
    std::string rows;
    for (std::size_t left = random.below(random.one_in(10) ? 2000 : 60); left > 0; --left) {
      rows += random.row(options.separator) +
              (left == 1 && random.one_in(2) ? "" : random.pick({"\n", "\n", "\r\n", "\r"}));
    }
    spending_parser reference(options, general);
    const account expected = add_up(reference, rows, options.total_scale());
    all += expected.counts;
    for (auto& [name, parser] : on_each_backend<spending_parser>(options)) {
      ASSERT_EQ(add_up(parser, memory.at_end(rows), options.total_scale()), expected) << name << " in round " << round;
      ASSERT_EQ(add_up(parser, memory.at_start(rows), options.total_scale()), expected)
          << name << " in round " << round;
    }
  }
  EXPECT_EQ(all.lines, all.parsed + all.blank + all.skipped + all.rejected);
  EXPECT_GT(std::min({all.parsed / 20, all.blank, all.skipped, all.rejected}), 100U);
}

TEST(spending, a_blank_start_is_not_taken_for_an_empty_file) {
  const spending_options given{.separator = ";", .card = 2, .amount = 0, .negate = true};
  const spending_options resolved = resolve_first_rows(given, std::string(first_lines_needed, '\n'));
  EXPECT_EQ(std::tie(resolved.separator, resolved.card.index, resolved.negate), std::tuple(";", 2U, true));
}

TEST(spending, parts_of_a_file_add_up_to_the_whole) {
  const std::string rows =
      "Statement\ncard;amount\n0034;1.25\nGIFT1;2\nCARD;Amount\n34;-4\n0034;8\nGIFT1;16\nTOTAL;23.25\n";
  const spending_options resolved = resolve_first_rows({.card = "card", .amount = "amount", .skip_footer = 1}, rows);
  EXPECT_EQ(std::tie(resolved.separator, resolved.skip, resolved.width), std::tuple(";", 2U, 2U));

  for (std::size_t cut = rows.find("0034"); cut <= rows.find("TOTAL"); cut = rows.find('\n', cut) + 1) {
    card_totals first(2);
    card_totals second(2);
    counters counts = spending_parser(resolved).add(rows.substr(0, cut), first, nullptr, {.ends = false});
    counts += spending_parser(resolved).add(rows.substr(cut), second, nullptr, {.starts = false});
    card_totals from_data(2);
    second.for_each([&](const card_total& each) { from_data.add(each); });
    from_data.merge(first);
    EXPECT_EQ(listed(from_data), (std::map<std::string, std::string>{
                                     {"0034", "9.25 in 2"}, {"34", "-4.00 in 1"}, {"GIFT1", "18.00 in 2"}}));
    EXPECT_EQ(counts, (counters{.lines = 9, .parsed = 5, .skipped = 4}));
  }
}

TEST(spending, a_sum_may_pass_64_bits_and_a_card_a_million_rows) {
  std::string rows;
  for (int i = 0; i < 20'000; ++i) rows += "1,9999999999999.99\n";
  for (int i = 0; i < 1'100'000; ++i) rows += "2,-1\n";
  for (int i = 0; i < 3000; ++i) rows += "3,-40000000000.01\n";
  EXPECT_EQ(add_up({.card = 0, .amount = 1}, rows).totals,
            (std::map<std::string, std::string>{{"1", "199999999999999800.00 in 20000"},
                                                {"2", "-1100000.00 in 1100000"},
                                                {"3", "-120000000000030.00 in 3000"}}));
}

TEST(spending, rows_that_all_end_in_one_more_separator_fit_their_header) {
  EXPECT_EQ(resolve_first_rows({.card = "c", .amount = "a"}, "c,a\n1,2,\n3,4,\n").width, 3U);
  EXPECT_EQ(resolve_first_rows({.card = "c", .amount = "a"}, "c,a\n1,2,\n3,4\n").width, 2U);
}

TEST(spending, a_mistake_names_the_option) {
  const auto resolving = [](const spending_options& options, std::string_view rows = "1,2\n") {
    return [=] { resolve_first_rows(options, rows); };
  };
  EXPECT_THAT(resolving({.card = 0}), refuses_with("`amount`: is needed"));
  EXPECT_THAT(resolving({.card = 0, .amount = 1, .count = true}), refuses_with("cannot go with `count`"));
  EXPECT_THAT(resolving({.card = 1, .amount = 1}), refuses_with("same field"));
  EXPECT_THAT(resolving({.card = 0, .amount = 1, .where = {"2"}}), refuses_with("`where`"));
  EXPECT_THAT(resolving({.card = 0, .amount = 5, .width = 2}), refuses_with("`width` is 2"));
  EXPECT_THAT(resolving({.card = 0, .amount = 1, .scale = 10}), refuses_with("`scale`"));
  EXPECT_THAT(resolving({.card = "c", .amount = "a"}, "c,a,A\n"), refuses_with("twice"));
  EXPECT_THAT(resolving({.card = 0, .amount = 1}, "1,2\n1;2\n"), refuses_with("equally well"));
  EXPECT_THAT(resolving({.card = 0, .amount = 1}, "1:2\n"), refuses_with("`separator`: is needed"));
  EXPECT_THAT([] { spending_parser({.separator = ",", .card = "c", .amount = 1, .width = 2}); },
              refuses_with("has a name"));
}

}  // namespace
}  // namespace logweld::test
