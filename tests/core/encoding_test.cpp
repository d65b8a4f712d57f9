#include <fmt/ranges.h>
#include <iconv.h>

#include "log_generator.hpp"
#include "logweld/logweld.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

std::string in_gb18030(std::string text) {
  std::string encoded(4 * text.size(), '\0');
  char* from = text.data();
  char* to = encoded.data();
  std::size_t left = text.size();
  std::size_t room = encoded.size();
  auto* const state = iconv_open("GB18030", "UTF-8");
  iconv(state, &from, &left, &to, &room);
  iconv_close(state);
  return left == 0 ? encoded.substr(0, encoded.size() - room) : "";
}

std::string all_about(log_parser& parser, std::string_view lines) {
  std::string told;
  const counters counts = parser.to_json_lines(
      lines, told, [&](const reject& error) { told += fmt::format("{} {} {}\n", error.line, error, error.text); });
  return fmt::format("{}{} {}", told, counts.lines, counts.blank);
}

TEST(encoding, decoded_lines_give_what_utf8_does) {
  generator random;
  int compared = 0;
  for (int round = 0; round < 60; ++round) {
    log_options options = random_options(random);
    std::string lines;
    std::string encoded;
    const std::string all = random_lines(random, options);
    for (std::string_view rest = all; !rest.empty();) {
      const std::string line(detail::take_lines(rest, 0));
      if (line.starts_with('\xEF') || in_gb18030(line).empty()) continue;
      lines += line;
      encoded += in_gb18030(line);
      ++compared;
    }
    log_parser plain(options);
    options.encoding = "GB18030";
    log_parser fast(options);
    log_parser slow(options, general);
    ASSERT_EQ(all_about(fast, encoded), all_about(plain, lines));
    ASSERT_EQ(all_about(slow, encoded), all_about(plain, lines));
  }
  EXPECT_GT(compared, 1000);
}

TEST(encoding, an_undecodable_line_is_kept_as_it_came_even_if_it_is_utf8) {
  log_parser parser({.layout = "e", .encoding = "GBK"});
  EXPECT_EQ(all_about(parser, "\xC2\xF2\nx中\nb"),
            "{\"e\":\"买\"}\n2 bad_encoding at byte 3: byte 0xAD starts no character of GBK; check `encoding` x中\n"
            "{\"e\":\"b\"}\n3 0");
}

TEST(encoding, a_letter_that_waits_for_an_accent_stays_in_its_line) {
  splitter fields({.separator = "|", .encoding = "CP1258"});
  EXPECT_EQ(outcome(fields.split("a\xEC|\xE2")), R"(["á", "â"])");
  EXPECT_EQ(outcome(fields.split("x")), R"(["x"])");
}

TEST(encoding, a_card_row_is_decoded_before_it_is_split) {
  EXPECT_EQ(outcome(card_extractor({.separator = "|", .encoding = "GBK", .card = 1}).extract("\x83||4111")), "4111");
}

TEST(encoding, those_that_lines_cannot_have_are_refused) {
  const auto with = [](const char* encoding) { return [=] { splitter({.separator = "|", .encoding = encoding}); }; };
  for (const char* const changes_ascii : {"SHIFT_JIS", "ISO-2022-JP", "UTF-7", "IBM037"})
    EXPECT_THAT(with(changes_ascii), refuses_with("CP932"));
  for (const char* const wide : {"UTF-16", "utf-16be", "UTF-32"}) EXPECT_THAT(with(wide), refuses_with("whole files"));
  for (const char* const unknown : {"GBK//IGNORE", " ", "GBJ"}) EXPECT_THAT(with(unknown), refuses_with("unknown"));
}

}  // namespace
}  // namespace logweld::test
