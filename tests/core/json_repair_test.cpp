// What tests/cases/repair.jsonl has no case for. tests/fuzz holds the whole list to an independent grammar.
#include "generator.hpp"
#include "logweld/json_merge.hpp"
#include "logweld/log_record.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

std::string mended(std::string_view text) { return outcome(json_merger().merge("{}", text)); }

TEST(json_repair, gives_each_form_its_one_reading) {
  EXPECT_EQ(mended("{ $a_1 : 'x' , NaN : -Infinity , true:[ undefined , ] , }"),
            R"({"$a_1":"x","NaN":null,"true":[null]})");
  EXPECT_EQ(mended(R"({"a":"\ud83c\ud83c\udf81\udf81"})"), "{\"a\":\"\uFFFD\\ud83c\\udf81\uFFFD\"}");
  EXPECT_EQ(mended(R"({"a":"\xC3\xBC\xFC-\x00\x0a"})"), R"({"a":"Ã¼ü-\u0000\n"})");
  EXPECT_EQ(mended("{“a”:'“b”',“it's”:1}"), R"({"a":"“b”","it's":1})");
}

TEST(json_repair, makes_nothing_valid_that_is_not_on_its_list) {
  for (const std::string_view text :
       {"{,}",         "{a:[,]}",       "{a:[1,,]}",   "{a:,}",      "{a:1 2}",      "{a:1. 5}",
        "{a:- 1}",     "{1a:1}",        "{a-b:1}",     "{é:1}",      "{a:-NaN}",     "{a:+Infinity}",
        "{a:nan}",     "{-Infinity:1}", "{'a\":1}",    "{a:'\\\t'}", R"({a:'\x4'})", R"({a:'\ud83c\uZZZZ'})",
        "{“a”:\"b\"}", "{‘a’:1}",       "{“a\\”b”:1}", "['a']",      "NaN",          "{a:1}{b:2}"}) {
    EXPECT_EQ(mended(text), "bad_json") << text;
  }
}

TEST(json_repair, a_reject_tells_of_the_fault_that_is_left_and_of_its_place_in_the_line) {
  log_parser parser({.layout = "e,p:json", .separator = "|"});
  const reject error = parser.parse("v|{a:1,b:2,c:None}").error();
  EXPECT_EQ(error.offset, 13U);
  EXPECT_THAT(error.detail, testing::HasSubstr("None"));
  const std::string deep = std::string(max_depth, '[') + std::string(max_depth, ']');
  EXPECT_EQ(parser.parse("v|{a:" + deep + "}").error().reason, reason::too_deep);
}

TEST(json_repair, strict_says_when_it_is_the_cause) {
  json_merger merger({.strict = true});
  EXPECT_THAT(merger.merge("{}", "{a:1}").error().detail, testing::EndsWith("without `strict` it would be repaired"));
  EXPECT_THAT(merger.merge("{}", "{a:x}").error().detail, testing::Not(testing::HasSubstr("strict")));
}

TEST(json_repair, is_told_for_its_own_line_only) {
  log_parser parser({.layout = "p:json"});
  EXPECT_TRUE(parser.parse("{a:'x'}").value().repaired());
  EXPECT_EQ(parser.parse("{a:'x'}").value().field("a"), "x");
  EXPECT_FALSE(parser.parse("{}").value().repaired());
}

TEST(json_repair, leaves_valid_json_as_it_is) {
  generator random;
  detail::json_repair repair;
  byte_buffer padded;
  for (int i = 0; i < 2000; ++i) {
    const std::string_view text = padded.assign(random.object());
    ASSERT_EQ(repair.mend(text), text);
  }
}

}  // namespace
}  // namespace logweld::test
