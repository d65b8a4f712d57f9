// The behaviour cases in tests/cases, through the C ABI.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <simdjson.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "../core/arrow_support.hpp"
#include "../core/case_file.hpp"
#include "handles.hpp"

namespace logweld::test {
namespace {

using simdjson::dom::element;
using strings = std::vector<std::string>;

/// A case's options, but for the command's own.
class case_options {
 public:
  explicit case_options(element each) {
    for (const auto [name, value] : each["options"].get_object()) {
      if (name == "max_rejects" || name == "top") continue;
      texts_.emplace_back(name);
      texts_.push_back(value.is_bool() ? simdjson::minify(value) : std::string(value.get_string().value()));
    }
    for (const std::string& text : texts_) pointers_.push_back(text.c_str());
    pointers_.push_back(nullptr);
  }

  const char* const* get() const { return pointers_.data(); }

 private:
  strings texts_;
  std::vector<const char*> pointers_;
};

struct outcome {
  std::string output;
  strings rejects;
  logweld_counters counts{};
};

int keep_reject(void* context, const logweld_reject* reject) {
  static_cast<outcome*>(context)->rejects.push_back(fmt::format("{} {}", reject->line, reject->reason));
  return 0;
}

bool has(element each, const char* name) { return each[name].error() == simdjson::SUCCESS; }

void expect_outcome(element each, const outcome& got) {
  EXPECT_EQ(got.output, std::string_view(each["output"]));
  strings rejects;
  for (const element reject : each["rejects"]) {
    const std::uint64_t line = reject["line"].is_uint64() ? reject["line"].get_uint64().value() : 0;
    rejects.push_back(fmt::format("{} {}", line, std::string_view(reject["reason"])));
  }
  EXPECT_EQ(got.rejects, rejects);
  const logweld_counters& c = got.counts;
  const std::string stats = fmt::format("lines={} parsed={} blank={} skipped={} rejected={} repaired={} conflicts={} ",
                                        c.lines, c.parsed, c.blank, c.skipped, c.rejected, c.repaired, c.conflicts);
  for (const auto [name, count] : each["stats"].get_object())
    EXPECT_THAT(stats, testing::HasSubstr(fmt::format("{}={} ", name, std::uint64_t(count))));
}

/// Returns how many cases there were.
std::size_t check_cases(const std::string& file, const std::function<void(element)>& check) {
  return for_each_case(file, [&](element each) {
    try {
      check(each);
      EXPECT_FALSE(has(each, "error") || has(each, "reason"));
    } catch (const failure& failed) {
      const bool expected =
          has(each, "reason") ? std::string_view(each["reason"]) == failed.error.reason : has(each, "error");
      EXPECT_TRUE(expected) << failed.error.detail;
    }
  });
}

void check_lines(element each) {
  const std::string input = input_of(each);
  const auto parser = owned(call(logweld_log_parser_for_file, case_options(each).get(), input.data(), input.size()),
                            logweld_log_parser_free);
  outcome got;
  logweld_text json;
  call(logweld_log_parser_to_json_lines, parser.get(), input.data(), input.size(), keep_reject, &got, &json,
       &got.counts);
  got.output = view(json);
  expect_outcome(each, got);

  auto* const rows = call(logweld_rows_of_lines, input.data(), input.size());
  const auto batches = owned(call(logweld_log_parser_to_json_batches, parser.get(), rows), logweld_batches_free);
  arrow_stream stream;
  call(logweld_batches_export, batches.get(), stream.get());
  outcome batched;
  std::size_t line = 0;
  for (const std::string& row : show_rows(std::move(stream))) {
    ++line;
    if (row.starts_with("{'")) batched.output += row.substr(2, row.size() - 9) + '\n';
    if (row.starts_with("{null") && !row.starts_with("{null {'blank"))
      batched.rejects.push_back(fmt::format("{} {}", line, row.substr(8, row.find('\'', 8) - 8)));
  }
  call(logweld_batches_counters, batches.get(), &batched.counts);
  expect_outcome(each, batched);
}

/// A driver decides, a worker adds up, and the totals travel as plain data.
void check_ranking(element each) {
  const std::string input = input_of(each);
  const std::string_view customers = each["customers"];
  const auto driver =
      owned(call(logweld_spending_parser_for_file, case_options(each).get(), input.data(), input.size()),
            logweld_spending_parser_free);
  const char* const* decided = nullptr;
  std::size_t scale = 0;
  call(logweld_spending_parser_options, driver.get(), &decided, &scale);
  const auto worker = LOGWELD_NEW(spending_parser, decided);
  const auto part = LOGWELD_NEW(card_totals, scale);
  outcome got;
  call(logweld_spending_parser_add, worker.get(), input.data(), input.size(), LOGWELD_STARTS_FILE | LOGWELD_ENDS_FILE,
       part.get(), keep_reject, &got, &got.counts);

  const auto cards = LOGWELD_NEW(card_totals, scale);
  const auto send = [](void* to, const char* card, size_t size, int64_t total, uint64_t rows) -> int {
    return logweld_card_totals_add(static_cast<logweld_card_totals*>(to), card, size, total, rows, nullptr);
  };
  call(logweld_card_totals_for_each, part.get(), +send, cards.get());

  const auto table = LOGWELD_NEW(customer_table, nullptr, customers.data(), customers.size());
  const auto ranking = LOGWELD_NEW(ranking, scale);
  const auto unknown = LOGWELD_NEW(card_totals, scale);
  call(logweld_ranking_add_cards, ranking.get(), cards.get(), table.get(), unknown.get());
  const auto count_unknown = [](void* to, const char* /*card*/, size_t /*size*/, int64_t /*total*/, uint64_t rows) {
    outcome& result = *static_cast<outcome*>(to);
    result.rejects.emplace_back("0 unknown_card");
    result.counts.parsed -= rows;
    result.counts.rejected += rows;
    return 0;
  };
  call(logweld_card_totals_for_each, unknown.get(), +count_unknown, &got);

  std::vector<std::pair<std::string, int64_t>> best;
  const auto keep = [](void* to, const char* customer, size_t size, int64_t total) {
    static_cast<decltype(best)*>(to)->emplace_back(std::string(customer, size), total);
    return 0;
  };
  const element options = each["options"];
  call(logweld_ranking_top, ranking.get(), has(options, "top") ? std::stoul(std::string(options["top"])) : SIZE_MAX,
       +keep, &best);
  for (const auto& [customer, total] : best) {
    std::string digits = fmt::format("{:0{}}", std::abs(total), scale + 1);
    if (scale != 0) digits.insert(digits.size() - scale, 1, '.');
    got.output += fmt::format("{}\t{}{}\n", customer, total < 0 ? "-" : "", digits);
  }
  expect_outcome(each, got);
}

void check_split(element each) {
  const std::string input = input_of(each);
  const auto splitter = LOGWELD_NEW(splitter, case_options(each).get());
  const logweld_text* fields = nullptr;
  std::size_t count = 0;
  call(logweld_splitter_split, splitter.get(), input.data(), input.size(), &fields, &count);
  ASSERT_EQ(count, each["fields"].get_array().size());
  for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(view(fields[i]), std::string_view(each["fields"].at(i)));
}

TEST(c_cases, records) { EXPECT_EQ(check_cases("records.jsonl", check_lines), 62U); }
TEST(c_cases, times) { EXPECT_EQ(check_cases("time.jsonl", check_lines), 55U); }
TEST(c_cases, split) { EXPECT_EQ(check_cases("split.jsonl", check_split), 34U); }
TEST(c_cases, cards) { EXPECT_EQ(check_cases("cards.jsonl", check_ranking), 60U); }

TEST(c_cases, repair) {
  const auto check_unless_packed = [](element each) {
    if (!std::string_view(each["name"]).contains("gzip members")) check_lines(each);
  };
  EXPECT_EQ(check_cases("repair.jsonl", check_unless_packed), 48U);
}

}  // namespace
}  // namespace logweld::test
