#include "logweld/card.hpp"

#include "support.hpp"

namespace logweld::test {
namespace {

std::string card_of(std::string_view field, bool luhn = false) {
  return outcome(card_extractor({.separator = "|", .card = 1, .luhn = luhn}).extract(fmt::format("a|{}|b", field)));
}

TEST(card, is_field_7_by_default) {
  card_extractor cards({.separator = "|"});
  fenced_memory memory;
  EXPECT_EQ(outcome(cards.extract(memory.at_end("a|b|c|d|e|f|g|4111 1111 1111 1111"))), "4111111111111111");
  EXPECT_EQ(outcome(cards.extract("\xEF\xBB\xBF\"a|b\"|||||||007\r\n")), "007");
}

TEST(card, has_one_spelling) {
  for (const char* field : {" 4111-1111 ", "'41111111", R"(="41111111")", R"("4111 1111")", R"("=""41111111""")",
                            "\u00A041111111\u3000\t"}) {
    EXPECT_EQ(card_of(field), "41111111") << field;
  }
  EXPECT_EQ(card_of("ab12CD"), "ab12CD");
  EXPECT_EQ(card_of(std::string(64, '1')), std::string(64, '1'));
}

TEST(card, refuses_what_cannot_identify_a_card) {
  for (const std::string& field :
       std::vector<std::string>{"", " - ", "1234****5678", "3.48702E+14", "１２３", std::string(65, '1')}) {
    EXPECT_EQ(card_of(field), "bad_card") << field;
  }
}

TEST(card, checks_the_digit_on_request) {
  EXPECT_EQ(card_of("378282246310005", true), "378282246310005");
  EXPECT_EQ(card_of("4111111111111112", true), "bad_card");
  EXPECT_EQ(card_of("4111111111111112"), "4111111111111112");
}

TEST(card, a_short_row_never_gets_the_last_rows_card) {
  card_extractor cards({.separator = "|", .card = 1});
  EXPECT_EQ(outcome(cards.extract("a|4111")), "4111");
  EXPECT_EQ(outcome(cards.extract("a")), "missing_field");
  EXPECT_EQ(outcome(cards.extract(" | |")), "blank");
  EXPECT_EQ(outcome(cards.extract("\"a|4111")), "bad_quote");
  EXPECT_EQ(outcome(cards.extract("\xFF|4111")), "bad_encoding");
}

TEST(card, a_reject_does_not_show_the_card) {
  card_extractor cards({.separator = "|", .card = 0, .luhn = true});
  for (const char* row : {"4111111111111112", "4111111111111111?", "\"4111111111111111"}) {
    EXPECT_THAT(cards.extract(row).error().detail, testing::Not(testing::HasSubstr("111")));
  }
}

TEST(card_extractor, a_word_is_no_card) {
  card_extractor cards({.separator = "|", .card = 0});
  for (const char* const row : {"Total|1", "CNY|1", "--|1"}) EXPECT_EQ(outcome(cards.extract(row)), "bad_card");
  EXPECT_EQ(outcome(cards.extract("GIFT7|1")), "GIFT7");
}

}  // namespace
}  // namespace logweld::test
