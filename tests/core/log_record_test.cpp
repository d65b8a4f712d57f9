#include "logweld/log_record.hpp"

#include "support.hpp"

namespace logweld::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view pageview = R"(2018-05-29 17:03:20.586ᄑpageviewᄑ{"user_id":"0921"})";
constexpr std::string_view json = R"({"time_log":1527584600586,"active_name":"pageview","user_id":"0921"})";

log_parser piped(const std::string& layout) { return log_parser({.layout = layout, .separator = "|", .zone = "UTC"}); }

TEST(log_record, appends_merged_json) {
  log_parser parser({.zone = "Asia/Shanghai"});
  for (const std::string ending : {"", "\n", "\r\n", "\r"}) {
    std::string out = "[";
    parser.parse(std::string(pageview) + ending).value().append_json(out);
    EXPECT_EQ(out, "[" + std::string(json));
  }
}

TEST(log_record, gives_fields_that_all_last_until_the_next_line) {
  log_parser parser = piped("t:time,u:time,e,p:json");
  const log_record record =
      parser.parse(R"(1970-01-01 00:00:01|1970-01-01 00:00:02|x|{"e":"a\tb","n": [1, 2],"z":null,"\u00e9":"\u00e9"})")
          .value();
  const std::vector fields{record.field("t"), record.field("u"), record.field("e"),     record.field("n"),
                           record.field("é"), record.field("z"), record.field("absent")};
  EXPECT_THAT(fields, ElementsAre("1000", "2000", "a\tb", "[1,2]", "é", std::nullopt, std::nullopt));
  EXPECT_EQ(record.time(), 1000);
  EXPECT_TRUE(record.conflicted());
}

TEST(log_record, does_not_point_into_its_line) {
  log_parser parser({.zone = "Asia/Shanghai"});
  std::string text(pageview);
  const log_record record = parser.parse(text).value();
  text.assign(text.size(), '?');
  EXPECT_EQ(record.json(), json);
}

TEST(log_record, a_reject_points_at_the_trouble) {
  log_parser parser = piped("e,n:number,p:json");
  EXPECT_EQ(parser.parse("abc| x|{}").error().offset, 5U);
  EXPECT_EQ(parser.parse("\xEF\xBB\xBFx\xFF|1|{}").error().offset, 4U);
  EXPECT_EQ(parser.parse(R"(a|1|{"k":oops})").error().offset, 9U);
  EXPECT_EQ(parser.parse(" \t").error().reason, reason::blank);
  EXPECT_THROW(static_cast<void>(parser.parse("a").value()), std::runtime_error);
  EXPECT_THROW(logweld::result<int>(1).error(), std::logic_error);
}

TEST(log_record, a_stray_byte_is_found_anywhere_and_before_any_other_fault) {
  log_parser parser({.layout = "a,b,p:json", .quote = '"'});
  const std::string good = "aᄑbᄑ{\"k\":\"" + std::string(150, 'x') + "\"}";
  ASSERT_TRUE(parser.parse(good));
  for (std::size_t at = 0; at <= good.size(); ++at)
    EXPECT_EQ(parser.parse(std::string(good).insert(at, "\x80")).error().reason, reason::bad_encoding) << at;
  EXPECT_EQ(parser.parse("\"never closed\x80").error().reason, reason::bad_encoding);
}

TEST(log_record, a_reject_prints_alike_through_fmt_and_the_standard_library) {
  const reject error{.reason = reason::bad_time, .offset = 3, .detail = "no {such} day"};
  EXPECT_EQ(fmt::format("{}", error), "bad_time at byte 3: no {such} day");
  EXPECT_EQ(std::format("{}", error), "bad_time at byte 3: no {such} day");
  EXPECT_EQ(std::format("{:>9}", error.reason), " bad_time");
}

TEST(log_record, a_detail_is_safe_to_print) {
  log_parser parser = piped("n:number,p:json");
  EXPECT_THAT(parser.parse("x\x1B[2J\xC2\x9B\x7F|{}").error().detail, testing::StartsWith(R"("x\x1b[2J\x9b\x7f")"));
}

TEST(log_parser, accounts_for_every_line_of_a_buffer) {
  log_parser parser = piped("e,p:json");
  std::string out;
  std::vector<std::string> rejects;
  const counters counts = parser.to_json_lines("a|{}\r\n\nbad\rb|{\"e\":1}\nc|{", out, [&](const reject& error) {
    rejects.push_back(fmt::format("{} {} {}", error.line, error.reason, error.text));
  });
  EXPECT_EQ(out, "{\"e\":\"a\"}\n{\"e\":1}\n");
  EXPECT_THAT(rejects, ElementsAre("3 missing_field bad", "5 bad_json c|{"));
  EXPECT_EQ(counts, (counters{.lines = 5, .parsed = 2, .blank = 1, .rejected = 2, .conflicts = 1}));
}

TEST(log_parser, leaves_whole_lines_and_still_works_after_a_handler_throws) {
  log_parser parser = piped("e,p:json");
  const auto stop = [](const reject&) { throw std::runtime_error("stop"); };
  std::string out;
  EXPECT_THROW(parser.to_json_lines("a|{}\nbad\nb|{}\n", out, stop), std::runtime_error);
  parser.to_json_lines("c|{}", out, stop);
  EXPECT_EQ(out, "{\"e\":\"a\"}\n{\"e\":\"c\"}\n");
}

TEST(log_parser, takes_a_line_at_the_limit_and_refuses_one_byte_more) {
  log_parser parser = piped("_,p:json");
  const std::string longest = std::string(max_line_size - 3, 'x') + "|{}";
  std::string out;
  std::vector<reject> rejects;
  parser.to_json_lines(longest + "\r\nx" + longest + "\n|{}", out,
                       [&](const reject& error) { rejects.push_back(error); });
  EXPECT_EQ(out, "{}\n{}\n");
  ASSERT_EQ(rejects.size(), 1U);
  EXPECT_EQ(rejects[0].reason, reason::too_long);
  EXPECT_EQ(rejects[0].text, std::string(1024, 'x'));
}

TEST(log_parser, finds_the_one_repeat_among_many_similar_keys) {
  std::string members;
  for (int i = 1; i < 50'000; ++i) members += fmt::format(R"("same_prefix_{}_same_suffix":0,)", i);
  const std::string_view repeated = R"("same_prefix_0_same_suffix")";
  log_parser parser = piped("p:json");
  EXPECT_TRUE(parser.parse(fmt::format("{{{0}:1,{1}{0}:2}}", repeated, members)).value().json() ==
              fmt::format("{{{1}{0}:2}}", repeated, members));
}

TEST(log_parser, works_after_a_move) {
  log_parser first({.zone = "Asia/Shanghai"});
  ASSERT_TRUE(first.parse(pageview));
  log_parser second = std::move(first);
  EXPECT_EQ(second.parse(pageview).value().json(), json);
}

TEST(log_parser, names_the_option_at_fault) {
  const auto with = [](const log_options& options) { return [=] { const log_parser parser(options); }; };
  EXPECT_THAT(with({}), refuses_with("`zone`"));
  EXPECT_THAT(with({.layout = "p:json,e"}), refuses_with("must be the last"));
  EXPECT_THAT(with({.layout = "e,e"}), refuses_with("twice"));
  EXPECT_THAT(with({.layout = "e:int"}), refuses_with("not a type"));
  EXPECT_THAT(with({.layout = "e", .separator = "\n"}), refuses_with("`separator`"));
  EXPECT_THAT(with({.layout = "e", .day = "d"}), refuses_with("needs a time field"));
  EXPECT_THAT(with({.time_format = "epoch_ms", .day = "d"}), refuses_with("`zone`"));
}

}  // namespace
}  // namespace logweld::test
