// Arrow batches: each instruction set's fast path against the general one. tests/c_api holds them to pyarrow and
// Python.
#include "logweld/columns.hpp"

#include <absl/strings/str_replace.h>

#include "arrow_support.hpp"
#include "log_generator.hpp"
#include "logweld/batches.hpp"
#include "logweld/column_parser.hpp"
#include "logweld/log_record.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

using testing::ElementsAre;

log_options payload_only() { return {.layout = "p:json", .zone = "UTC"}; }

std::vector<std::string> transcript(const batch_stream& batches) {
  std::vector<std::string> rows = show_rows(batches.share());
  const counters counts = batches.counts();
  rows.push_back(
      fmt::format("{} {} {} {} {}", counts.lines, counts.parsed, counts.blank, counts.rejected, counts.conflicts));
  std::ranges::copy(batches.unmatched_columns(), std::back_inserter(rows));
  return rows;
}

/// `convert(backend)` returns a batch_stream.
template <class Convert>
void expect_agreement(const Convert& convert) {
  const std::vector<std::string> expected = transcript(convert(general));
  for (const detail::backend& backend : each_route()) {
    const std::vector<std::string> got = transcript(convert(backend));
    const auto [ours, theirs] = std::ranges::mismatch(got, expected);
    ASSERT_TRUE(ours == got.end()) << fmt::format("{}:\n{:?}\nis not\n{:?}", backend.name, *ours, *theirs);
    ASSERT_EQ(got.size(), expected.size());
  }
}

std::string random_schema(generator& random) {
  std::string ddl = "T string, t " + random.pick({"string", "bigint", "timestamp", "double"});
  for (const char* name : {"A", "e", "``", "`/`", "é", "n", "day", "the_same_start_1_and_end"}) {
    const std::string type = random.pick({"double", "decimal(20,3)", "bigint", "boolean", "timestamp", "date",
                                          "array<string>", "map<string,string>", "struct<a:string,e:array<string>>"});
    ddl += fmt::format(", {} {}", name, random.one_in(5) ? type : "string");
  }
  return ddl;
}

TEST(columns, every_backend_agrees_with_the_general_path) {
  generator random;
  fenced_memory memory;
  for (int round = 0; round < 250; ++round) {
    const log_options options = random_options(random);
    const std::string_view lines = memory.at_end(random_lines(random, options));
    const column_options columns{.schema = random_schema(random)};
    SCOPED_TRACE(fmt::format("round {}: {}", round, columns.schema));
    expect_agreement([&](const auto& backend) { return to_columns(text_rows(lines), options, columns, backend); });
  }
}

TEST(columns, a_row_of_json_is_what_the_one_line_call_gives) {
  generator random;
  fenced_memory memory;
  for (int round = 0; round < 150; ++round) {
    const log_options options = random_options(random);
    const std::string_view text = memory.at_end(random_lines(random, options));
    // Rows keep their endings, and some hold two lines.
    std::vector<std::int32_t> ends;
    std::vector<std::string> expected;
    log_parser parser(options, general);
    for (std::string_view rest = text; !rest.empty();) {
      const auto record = parser.parse(detail::take_first_lines(rest, random.one_in(20) ? 2 : 1));
      ends.push_back(static_cast<std::int32_t>(text.size() - rest.size()));
      expected.push_back(record ? fmt::format("{{'{}' null}}", record->json())
                                : fmt::format("{{null {{'{}' {} '{}'}}}}", record.error().reason, record.error().offset,
                                              record.error().detail));
    }
    for (const detail::backend& backend : each_route()) {
      lent_array rows(text, ends);
      ASSERT_EQ(show_rows(to_json({arrow_array(&rows.array), rows.schema}, options, backend).share()), expected);
      EXPECT_EQ(rows.releases, 1);
    }
  }
}

TEST(columns, rows_that_lie_end_to_end_never_run_into_each_other) {
  generator random;
  fenced_memory memory;
  for (int round = 0; round < 60; ++round) {
    const log_options options = random_options(random);
    const std::vector<detail::layout_field> layout = detail::parse_layout(options.layout);
    // Some lines are cut into two rows, which would be good if they were read as one.
    std::string text;
    std::vector<std::size_t> ends{0};
    while (text.size() < 50'000) {
      const std::string line = random_line(random, layout, options.separator_or_default());
      if (random.one_in(round % 2 == 0 ? 4 : 100)) ends.push_back(text.size() + random.below(line.size() + 1));
      ends.push_back((text += line).size());
    }
    const std::string_view placed = memory.at_end(text);
    std::vector<std::string_view> rows;
    for (std::size_t i = 1; i < ends.size(); ++i) rows.push_back(placed.substr(ends[i - 1], ends[i] - ends[i - 1]));
    const column_options columns{.schema = random_schema(random)};
    SCOPED_TRACE(fmt::format("round {}", round));
    expect_agreement([&](const auto& backend) { return to_json(text_rows(rows), options, backend); });
    expect_agreement([&](const auto& backend) { return to_columns(text_rows(rows), options, columns, backend); });
  }
}

TEST(columns, a_character_that_is_cut_between_rows_spoils_both) {
  std::string text;
  for (int i = 0; i < 3000; ++i) text += "\xA9|{}a|{}\xC3";
  std::vector<std::string_view> rows;
  for (std::size_t at = 4; at + 9 <= text.size(); at += 9)
    rows.insert(rows.end(), {std::string_view(text).substr(at, 5), std::string_view(text).substr(at + 5, 4)});
  const batch_stream batches = to_json(text_rows(rows), {.layout = "_,p:json", .separator = "|"});
  EXPECT_THAT(show_rows(batches.share()), testing::Each(testing::HasSubstr("bad_encoding")));
}

TEST(columns, a_column_parser_gives_the_good_rows_and_reports_the_others) {
  generator random;
  for (int round = 0; round < 100; ++round) {
    const log_options options = random_options(random);
    const std::string lines = random_lines(random, options);
    const column_options columns{.schema = random_schema(random)};
    std::vector<std::string> good;
    std::vector<std::uint64_t> bad;
    const batch_stream all = to_columns(text_rows(lines), options, columns, general);
    for (std::uint64_t line = 0; const std::string& row : show_rows(all.share())) {
      ++line;
      if (row.ends_with(" null}")) good.push_back(row.substr(0, row.size() - 6) + "}");
      if (row.ends_with("'}}") && !row.contains("{'blank'")) bad.push_back(line);
    }

    column_parser parser(options, columns);
    std::string_view rest = lines;
    std::vector<std::uint64_t> reported;
    ASSERT_EQ(parser.add(rest, [&](const reject& error) { reported.push_back(error.line); }), all.counts());
    ASSERT_EQ(reported, bad);
    const arrow_schema type = parser.schema();
    const arrow_array batch = parser.take();
    ASSERT_EQ(batch->length, good.size());
    for (std::size_t i = 0; i < good.size(); ++i) ASSERT_EQ(show(*type, *batch, static_cast<std::int64_t>(i)), good[i]);
  }
}

TEST(columns, numbers_are_read_alike_by_the_fast_and_the_general_path) {
  generator random;
  std::string lines;
  for (int i = 0; i < 4000; ++i) {
    const auto digits = [&](std::size_t most) { return random.several(most, {"0", "0", "1", "4", "7", "9"}); };
    const std::string number = random.pick({"", "", "-", "+"}) + digits(random.one_in(4) ? 20 : 8) +
                               random.pick({"", ".", "."}) + digits(random.one_in(4) ? 10 : 3) +
                               (random.one_in(10) ? random.pick({"e2", "e-3", "e", " ", ".5", "x", "-"}) : "");
    lines += fmt::format("{{\"n\":{0}{1}{0}}}\n", random.pick({"", "\""}), number);
  }
  for (const char* type : {"int", "bigint", "float", "double", "decimal(5,2)", "decimal(18,9)", "decimal(38,20)"}) {
    const column_options columns{.schema = fmt::format("n {}", type)};
    expect_agreement(
        [&](const auto& backend) { return to_columns(text_rows(lines), payload_only(), columns, backend); });
  }
}

TEST(columns, an_inferred_schema_takes_every_good_line) {
  generator random;
  for (int round = 0; round < 60; ++round) {
    const log_options options = random_options(random);
    // Arrow has no name with a NUL.
    const std::string lines =
        absl::StrReplaceAll(random_lines(random, options), {{"u0000", "u0001"}, {{"\0", 1}, "\x01"}});
    const batch_stream typed = to_columns(text_rows(lines), options);
    const batch_stream merged = to_json(text_rows(lines), options);
    ASSERT_EQ(show_rows(typed.share()).size(), show_rows(merged.share()).size());
    ASSERT_EQ(typed.counts(), merged.counts()) << round;
  }
}

TEST(columns, brackets_in_strings_do_not_end_a_nested_value_at_any_alignment) {
  for (std::size_t size = 0; size < 140; ++size) {
    const std::string inner = fmt::format(R"([{{"{}":"\\\"]}}\\"}},"]"])", std::string(size, 'x'));
    const std::string line = fmt::format(R"({{"a":[{},7]}})", inner);
    for (const detail::backend& backend : detail::available_backends()) {
      ASSERT_THAT(
          show_rows(to_columns(text_rows(line), payload_only(), {.schema = "a array<string>"}, backend).share()),
          ElementsAre(fmt::format("{{['{}' '7'] null}}", inner)));
    }
  }
}

TEST(columns, a_child_that_is_moved_out_outlives_its_batch_and_its_stream) {
  arrow_schema type;
  arrow_array child;
  {
    batch_stream batches = to_columns(text_rows(R"({"a":["x"]})"), payload_only());
    type = arrow_schema(batches.schema()->children[0]);
    child = arrow_array(batches.next()->children[0]);
  }
  EXPECT_EQ(show(*type, *child, 0), "['x']");
}

TEST(columns, a_damaged_array_fails_its_stream_for_good) {
  lent_array rows("{}{}", {4, 2});
  const batch_stream batches = to_json({arrow_array(&rows.array), rows.schema}, payload_only());
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_THAT(show_rows(batches.share()), ElementsAre(testing::HasSubstr("damaged")));
}

TEST(ddl, takes_what_hive_and_spark_write) {
  const auto tidied = [](std::string_view ddl) { return detail::ddl_fields(detail::ddl_reader::read(ddl)); };
  EXPECT_EQ(tidied(" `a``b` INTEGER COMMENT 'it\\'s, <', \n c : Map < STRING , numeric ( 5 ) >,城市 Long, d decimal"),
            "`a``b` int, c map<string,decimal(5,0)>, `城市` bigint, d decimal(10,0)");
  EXPECT_EQ(tidied("struct<a:array<struct<b int,`1`:date>>>"), "a array<struct<b:int,`1`:date>>");
  EXPECT_EQ(tidied("struct struct<a:float>"), "struct struct<a:float>");
}

TEST(ddl, says_what_it_needs_and_where) {
  std::string deep = "a ";
  for (int i = 0; i < 100'000; ++i) deep += "array<";
  const std::vector<std::pair<std::string, std::string>> faults{{"a", "at its end, it needs a type (string, "},
                                                                {"a varchar(9)", "at \"varchar(9)\", it needs a type"},
                                                                {"a int b int", "at \"b int\", it needs a comma"},
                                                                {"a int,", "needs a name"},
                                                                {"a int, a date", "\"a\" twice"},
                                                                {"a array<int", "needs \">\""},
                                                                {"a struct<>", "needs a name"},
                                                                {"a map<int,int>", "keys must be string"},
                                                                {"a decimal(39,0)", "1 to 38"},
                                                                {"a decimal(0)", "1 to 38"},
                                                                {"a decimal(2,3)", "1 to 38"},
                                                                {"`a int", "closing backquote"},
                                                                {"a int comment 'x\\", "closing quote"},
                                                                {"\xFF int", "UTF-8"},
                                                                {deep, "more than 30 levels"}};
  for (const auto& fault : faults)
    EXPECT_THAT([&] { detail::ddl_reader::read(fault.first); }, refuses_with(fault.second));
}

}  // namespace
}  // namespace logweld::test
