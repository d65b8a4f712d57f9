// What the C ABI promises of every call: its values, and no crash for a null argument or a failed allocation.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <tuple>
#include <type_traits>

#include "../core/arrow_support.hpp"
#include "handles.hpp"
#include "logweld/version.hpp"

namespace {

/// The allocation that fails, counting down. While it is negative, none does.
std::int64_t allocations_left = -1;

// Out of line, or g++ takes malloc and free for a mismatch with new and delete.
__attribute__((noinline)) void* obtain(std::size_t size, std::size_t alignment) {
  return std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
}
__attribute__((noinline)) void release(void* memory) { std::free(memory); }

bool may_allocate() {
  if (allocations_left < 0) return true;
  return allocations_left-- != 0;
}

void* allocate(std::size_t size, std::size_t alignment) {
  if (!may_allocate()) throw std::bad_alloc();
  return obtain(size, alignment);
}

}  // namespace

// NOLINTBEGIN(misc-new-delete-overloads, readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, static_cast<std::size_t>(to)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return may_allocate() ? obtain(size, alignof(std::max_align_t)) : nullptr;
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t /*to*/) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*to*/) noexcept { release(memory); }
// NOLINTEND(misc-new-delete-overloads, readability-inconsistent-declaration-parameter-name)

namespace logweld::test {
namespace {

using testing::HasSubstr;

constexpr std::array<const char*, 5> log_options{"zone", "+08:00", "separator", "|", nullptr};
constexpr std::string_view one_line =
    R"(2018-05-29 17:03:20.586|view|{"a":"\n","a":"\u4e2d","m":{"k":[1,"x"],"k":[2]}})";
constexpr std::string_view three_lines =
    "2018-05-29 17:03:20|view|{\"m\":{\"k\":[1]},\"n\":1,\"n\":2}\nbad\n"
    "2018-05-29 17:03:20|view|{\"m\":{\"a key of some length\":[1.5]}}\n";

int pass_reject(void* /*context*/, const logweld_reject* /*reject*/) { return 0; }
int pass_card(void* /*context*/, const char* /*card*/, size_t /*size*/, int64_t /*total*/, uint64_t /*rows*/) {
  return 0;
}
int pass_customer(void* /*context*/, const char* /*customer*/, size_t /*size*/, int64_t /*total*/) { return 0; }

/// Options and contexts may be null, so tour() passes them as these types, which are not pointers.
struct options {
  const char* const* pairs;
  operator const char* const*() const { return pairs; }  // NOLINT(google-explicit-constructor)
};

void read_to_end(logweld_batches* batches, const auto& step) {
  const auto freed = owned(batches, logweld_batches_free);
  arrow_stream stream;
  step(logweld_batches_export, batches, stream.get());
  arrow_schema schema;
  arrow_array batch;
  if (stream->get_schema(stream.get(), schema.get()) == ENOMEM || stream->get_next(stream.get(), batch.get()) == ENOMEM)
    throw failure{{.status = LOGWELD_NO_MEMORY, .reason = "", .offset = 0, .detail = ""}};
  EXPECT_EQ(batch->length, 3);
  logweld_counters counts;
  const logweld_text* names = nullptr;
  std::size_t count = 0;
  step(logweld_batches_counters, batches, &counts);
  step(logweld_batches_unmatched, batches, &names, &count);
}

/// Makes each call once, as `step(function, arguments...)`, and allocates nothing itself.
void tour_lines(const auto& step) {
  static constexpr std::array<const char*, 5> card_options{"separator", "|", "card", "1", nullptr};
  static constexpr std::array<const char*, 3> schema{"schema", "time_log timestamp, m map<string,array<int>>", nullptr};
  const auto splitter = owned(step(logweld_splitter_new, options{&log_options[2]}), logweld_splitter_free);
  const std::array<const char*, 3> zone{"zone", "UTC", nullptr};
  const auto times = owned(step(logweld_time_parser_new, options{zone.data()}), logweld_time_parser_free);
  const auto merger = owned(step(logweld_json_merger_new, nullptr), logweld_json_merger_free);
  const auto cards = owned(step(logweld_card_extractor_new, options{card_options.data()}), logweld_card_extractor_free);
  const auto parser = owned(step(logweld_log_parser_new, options{log_options.data()}), logweld_log_parser_free);

  const logweld_text* fields = nullptr;
  std::size_t count = 0;
  std::int64_t millis = 0;
  logweld_text text;
  logweld_text value;
  logweld_counters counts;
  step(logweld_splitter_split, splitter.get(), " a ||", 5U, &fields, &count);
  EXPECT_TRUE(count == 3 && view(fields[0]) == "a");
  step(logweld_time_parser_parse, times.get(), one_line.data(), 23U, &millis);
  EXPECT_EQ(millis, 1'527'613'400'586);
  step(logweld_json_merger_merge, merger.get(), "{\"a\":1}", 7U, "{\"a\":\t2}", 8U, &text);
  EXPECT_EQ(view(text), "{\"a\":2}");
  step(logweld_card_extractor_extract, cards.get(), "x|41 11", 7U, &text);
  EXPECT_EQ(view(text), "4111");
  step(logweld_log_parser_to_json, parser.get(), one_line.data(), one_line.size(), &text);
  step(logweld_log_parser_field, parser.get(), "a", 1U, &value);
  EXPECT_TRUE(view(value) == "中" &&
              view(text).starts_with(R"({"time_log":1527584600586,"active_name":"view","a":"\u4e)"));
  step(logweld_log_parser_field, parser.get(), "b", 1U, &value);
  EXPECT_EQ(value.data, nullptr);
  step(logweld_log_parser_to_json_lines, parser.get(), three_lines.data(), three_lines.size(), &pass_reject, nullptr,
       &text, &counts);
  EXPECT_EQ(counts.parsed, 2U);
  step(logweld_check_rejects, nullptr, &counts);

  const auto rows = [&] { return step(logweld_rows_of_lines, three_lines.data(), three_lines.size()); };
  step(logweld_log_parser_infer_schema, parser.get(), owned(rows(), logweld_rows_free).get(), &text);
  read_to_end(call(logweld_splitter_to_batches, splitter.get(), rows()), step);
  read_to_end(call(logweld_time_parser_to_batches, times.get(), rows()), step);
  read_to_end(call(logweld_card_extractor_to_batches, cards.get(), rows()), step);
  read_to_end(call(logweld_log_parser_to_json_batches, parser.get(), rows()), step);
  read_to_end(call(logweld_log_parser_to_columns, parser.get(), rows(), schema.data()), step);
  read_to_end(call(logweld_log_parser_to_columns, parser.get(), rows(), nullptr), step);
}

void tour_ranking(const auto& step) {
  static constexpr std::array<const char*, 5> columns{"card", "Card", "amount", "Sum", nullptr};
  static constexpr std::array<const char*, 3> scheme{"hbase_row_key", "hash", nullptr};
  constexpr std::string_view rows = "Card;Sum\nA1;999999999999.99\n42;1\n42;x\n";
  const auto driver = owned(step(logweld_spending_parser_for_file, options{columns.data()}, rows.data(), rows.size()),
                            logweld_spending_parser_free);
  const char* const* decided = nullptr;
  std::size_t scale = 0;
  step(logweld_spending_parser_options, driver.get(), &decided, &scale);
  const auto worker = owned(step(logweld_spending_parser_new, options{decided}), logweld_spending_parser_free);
  const auto cards = owned(step(logweld_card_totals_new, scale), logweld_card_totals_free);
  const auto more = owned(step(logweld_card_totals_new, scale), logweld_card_totals_free);
  logweld_counters counts;
  step(logweld_spending_parser_add, worker.get(), rows.data(), rows.size(), 3, cards.get(), &pass_reject, nullptr,
       &counts);
  EXPECT_TRUE(counts.parsed == 2 && counts.skipped == 1 && counts.rejected == 1);
  step(logweld_card_totals_add, more.get(), "7", 1U, 5, 1U);
  step(logweld_card_totals_merge, cards.get(), more.get());
  step(logweld_card_totals_for_each, cards.get(), &pass_card, nullptr);

  const auto table = owned(step(logweld_customer_table_new, nullptr, "42,c", 4U), logweld_customer_table_free);
  const auto ranking = owned(step(logweld_ranking_new, scale), logweld_ranking_free);
  logweld_ranking_free(step(logweld_ranking_of_cards, cards.get()));
  step(logweld_ranking_add, ranking.get(), "d", 1U, 1);
  step(logweld_ranking_add_cards, ranking.get(), cards.get(), table.get(), more.get());
  step(logweld_ranking_top, ranking.get(), SIZE_MAX, &pass_customer, nullptr);
  const auto keys = owned(step(logweld_row_keys_new, options{scheme.data()}), logweld_row_keys_free);
  logweld_text key;
  step(logweld_row_keys_make, keys.get(), "4111111111111111", 16U, &key);
  EXPECT_EQ(view(key), "Bd-4111111111111111");
}

void tour(const auto& step) {
  tour_lines(step);
  tour_ranking(step);
}

constexpr auto plain_step = [](auto* function, auto... arguments) { return call(function, arguments...); };

template <class Work>
logweld_error error_of(const Work& work) {
  try {
    work();
  } catch (const failure& failed) {
    return failed.error;
  }
  return {};
}

template <class Argument>
void make_null_if(bool chosen, Argument& argument, bool& is_null) {
  if constexpr (std::is_pointer_v<Argument>) {
    if (chosen) argument = nullptr;
    is_null |= chosen;
  }
}

TEST(c_calls, a_null_argument_is_an_error) {
  std::size_t refusals = 0;
  tour([&](auto* function, auto... arguments) {
    for (std::size_t chosen = 0; chosen < sizeof...(arguments); ++chosen) {
      [&](auto... changed) {
        std::size_t i = 0;
        bool is_null = false;
        (make_null_if(i++ == chosen, changed, is_null), ...);
        if (!is_null) return;
        const logweld_error error = error_of([&] { call(function, changed...); });
        refusals += error.status == LOGWELD_BAD_ARGUMENT ? 1 : 0;
        EXPECT_THAT(error.detail, HasSubstr(" is NULL"));
        function(changed..., nullptr);
      }(arguments...);
    }
    return call(function, arguments...);
  });
  EXPECT_GT(refusals, 100U);
}

TEST(c_calls, what_is_moved_in_is_released_even_on_failure) {
  lent_array rows("", {});
  EXPECT_EQ(logweld_rows_of_array(&rows.array, nullptr, nullptr), nullptr);
  EXPECT_EQ(logweld_rows_of_array(&rows.array, &rows.schema, nullptr), nullptr);
  EXPECT_EQ(rows.releases, 1);
  lent_array more("", {});
  EXPECT_EQ(logweld_splitter_to_batches(nullptr, call(logweld_rows_of_array, &more.array, &more.schema), nullptr),
            nullptr);
  EXPECT_EQ(more.releases, 1);
  EXPECT_EQ(logweld_rows_of_array(nullptr, &more.schema, nullptr), nullptr);
  EXPECT_EQ(logweld_rows_of_stream(nullptr, nullptr), nullptr);
  EXPECT_EQ(logweld_log_parser_to_columns(LOGWELD_NEW(log_parser, log_options.data()).get(), nullptr, nullptr, nullptr),
            nullptr);
}

TEST(c_calls, each_failed_allocation_is_reported) {
  // Tables that are made once for a process are made here.
  tour(plain_step);
  std::int64_t failing = 0;
  for (bool had_enough = false; !had_enough; ++failing) {
    allocations_left = failing;
    const logweld_status status = error_of([] { tour(plain_step); }).status;
    had_enough = std::exchange(allocations_left, -1) >= 0;
    // Some allocations are only hopes, as for a sort's spare room.
    ASSERT_TRUE(status == LOGWELD_OK || (status == LOGWELD_NO_MEMORY && !had_enough)) << failing;
  }
  EXPECT_GT(failing, 500);
}

TEST(c_calls, an_error_has_its_kind_and_whole_characters) {
  const auto refusal = [](std::array<const char*, 3> given) {
    return error_of([&] { LOGWELD_NEW(log_parser, given.data()); });
  };
  EXPECT_STREQ(refusal({"zone", nullptr, nullptr}).detail, "`zone`: has no value");
  EXPECT_STREQ(refusal({"zone", "Mars", nullptr}).reason, "bad_option");
  std::string pattern = "yyyy-MM-dd";
  for (int i = 0; i < 3; ++i, pattern += ' ') {
    std::string longer = pattern;
    while (longer.size() < 400) longer += "名";
    const std::array<const char*, 5> given{"zone", "UTC", "time_format", longer.c_str(), nullptr};
    int64_t millis = 0;
    const logweld_error cut = error_of(
        [&] { call(logweld_time_parser_parse, LOGWELD_NEW(time_parser, given.data()).get(), "x", 1U, &millis); });
    EXPECT_THAT(cut.detail, testing::EndsWith("名"));
  }

  const auto parser = LOGWELD_NEW(log_parser, log_options.data());
  logweld_text text;
  const logweld_error bad =
      error_of([&] { call(logweld_log_parser_to_json, parser.get(), one_line.data(), 31U, &text); });
  EXPECT_EQ(std::tuple(bad.status, std::string(bad.reason)), std::tuple(LOGWELD_REJECTED, "bad_json"));
  EXPECT_EQ(bad.offset, 31U);
  EXPECT_EQ(logweld_log_parser_field(parser.get(), "a", 1, &text, nullptr), LOGWELD_BAD_ARGUMENT);
  logweld_counters counts;
  EXPECT_EQ(logweld_log_parser_to_json_lines(
                parser.get(), "x", 1, [](void*, const logweld_reject*) { return 1; }, nullptr, &text, &counts, nullptr),
            LOGWELD_STOPPED);
  EXPECT_EQ(logweld_card_totals_new(10, nullptr), nullptr);
  EXPECT_EQ(logweld_version(), version);
}

TEST(c_calls, a_run_fails_past_its_limit_of_rejects) {
  const auto verdict = [](const char* limit, uint64_t parsed, uint64_t rejected) {
    logweld_counters counts{};
    counts.lines = parsed + rejected;
    counts.parsed = parsed;
    counts.rejected = rejected;
    const logweld_error error = error_of([&] { call(logweld_check_rejects, limit, &counts); });
    return std::string(error.status == LOGWELD_OK ? "passed" : error.reason);
  };
  EXPECT_EQ(verdict(nullptr, 1, 100), "passed");
  EXPECT_EQ(verdict(nullptr, 1, 101), "too_many_rejects");
  EXPECT_EQ(verdict(nullptr, 0, 1), "too_many_rejects");
  EXPECT_EQ(verdict("10%", 9, 1), "passed");
  EXPECT_EQ(verdict("0", 9, 1), "too_many_rejects");
  EXPECT_EQ(verdict("some", 9, 0), "bad_option");
}

TEST(c_calls, a_total_past_64_bits_comes_in_parts) {
  const auto cards = LOGWELD_NEW(card_totals, 2U);
  for (const int64_t part : {INT64_MAX, INT64_MAX, int64_t{5}})
    call(logweld_card_totals_add, cards.get(), "1", 1U, part, 1U);
  std::string parts;
  const auto keep = [](void* to, const char* /*card*/, size_t /*size*/, int64_t total, uint64_t rows) {
    *static_cast<std::string*>(to) += fmt::format("{}:{} ", total, rows);
    return 0;
  };
  call(logweld_card_totals_for_each, cards.get(), +keep, &parts);
  EXPECT_EQ(parts, "9223372036854775807:3 9223372036854775807:0 5:0 ");
}

}  // namespace
}  // namespace logweld::test
