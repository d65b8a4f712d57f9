// Buffers of generated and mutated lines: each instruction set's fast path against the general one.
#include "log_generator.hpp"
#include "logweld/log_record.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

/// All that a caller gets, a line for each thing.
std::vector<std::string> transcript(log_parser& parser, std::string_view lines) {
  std::string text;
  const counters counts = parser.to_json_lines(lines, text, [&](const reject& error) {
    text += fmt::format("line {}: {}: {:?}\n", error.line, error, error.text);
  });
  std::vector<std::string> entries;
  for (std::string_view rest = text; !rest.empty();) entries.emplace_back(detail::take_lines(rest, 0));
  entries.push_back(fmt::format("{} {} {} {} {} {}", counts.lines, counts.parsed, counts.blank, counts.rejected,
                                counts.repaired, counts.conflicts));
  return entries;
}

TEST(batch, every_backend_agrees_with_the_general_path) {
  generator random;
  fenced_memory memory;
  for (int round = 0; round < 250; ++round) {
    const log_options options = random_options(random);
    log_parser reference(options, general);
    on_each_backend<log_parser> others(options);
    for (int buffer = 0; buffer < 3; ++buffer) {
      const std::string lines = random_lines(random, options);
      const std::string_view placed = buffer == 0 ? memory.at_start(lines) : memory.at_end(lines);
      const std::vector<std::string> expected = transcript(reference, placed);
      for (auto& [name, parser] : others) {
        const std::vector<std::string> got = transcript(parser, placed);
        const auto [ours, theirs] = std::ranges::mismatch(got, expected);
        ASSERT_TRUE(ours == got.end()) << fmt::format("{}, round {}, {:?} at {:?}:\n{:?}\nis not\n{:?}", name, round,
                                                      options.layout, options.separator_or_default(), *ours, *theirs);
      }
    }
  }
}

TEST(batch, a_line_end_may_fall_anywhere_around_a_window_edge) {
  const log_options options{.layout = "e,p:json", .separator = "|"};
  log_parser reference(options, general);
  on_each_backend<log_parser> others(options);
  fenced_memory memory;
  for (std::size_t size = detail::line_window::size_limit - 12; size < detail::line_window::size_limit + 3; ++size) {
    for (const char* ending : {"\r\n", "\r", "\n", ""}) {
      for (const std::size_t more : {0U, 1U, 100U}) {
        std::string lines = std::string(size, 'x') + "|{}" + ending;
        for (std::size_t i = 0; i < more; ++i) lines += std::string("a|{}") + ending;
        for (auto& [name, parser] : others) {
          ASSERT_EQ(transcript(parser, memory.at_end(lines)), transcript(reference, lines)) << name << size;
        }
      }
    }
  }
}

TEST(batch, takes_windows_of_nothing_but_short_lines) {
  on_each_backend<log_parser> parsers(log_options{.layout = "e,p:json", .separator = "|"});
  for (const std::string_view line : {"\n", "\r", "|\n", "|{}\n"}) {
    std::string lines;
    for (int i = 0; i < 40'000; ++i) lines += line;
    for (auto& [name, parser] : parsers) {
      std::string out;
      const counters counts = parser.to_json_lines(lines, out, [](const reject&) {});
      EXPECT_EQ(line.size() == 1 ? counts.blank : line.size() == 2 ? counts.rejected : counts.parsed, 40'000U) << name;
    }
  }
}

}  // namespace
}  // namespace logweld::test
