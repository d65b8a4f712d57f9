// The first tier by itself. Elsewhere the second would hide one that declines too much.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>

#include "generator.hpp"
#include "logweld/detail/json_judge.hpp"
#include "logweld/detail/tape_reader.hpp"
#include "logweld/json_merge.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

using detail::verdict;

class json_scan : public testing::Test {
 protected:
  /// What the first tier should say, by simdjson, of an object that has no tabs or line breaks.
  verdict judged(std::string_view text) {
    detail::json_object object;
    if (reject error; !detail::is_utf8(text) || !judge_.judge(text, object, error)) return verdict::declined;
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < object.size(); ++i) names.insert(object.names[i]);
    return names.size() == object.size() ? verdict::plain : verdict::keys_may_clash;
  }

  /// Lays `objects` on one tape, and expects each backend to judge each as simdjson does.
  void expect_agreement(const std::vector<std::string>& objects) {
    std::vector<verdict> expected;
    expected.reserve(objects.size());
    for (const std::string& object : objects) expected.push_back(judged(object));
    for (auto& [name, reader] : readers_) {
      detail::json_tape tape;
      for (const std::string& object : objects) {
        tape.text.append(object);
        tape.ends.push_back(static_cast<std::uint32_t>(tape.text.size()));
      }
      reader.read(tape);
      for (std::size_t i = 0; i < objects.size(); ++i) {
        const bool after_bad_text = i > 0 && !detail::is_utf8(objects[i - 1]);
        if (after_bad_text && tape.verdicts[i] == verdict::declined) continue;
        ASSERT_EQ(tape.verdicts[i], expected[i]) << fmt::format("{} on object {}: {:?}", name, i, objects[i]);
      }
      for (std::size_t i = 0; i < objects.size(); ++i) expect_steps(reader, objects[i], expected[i]);
    }
  }

  /// Taken alone, it is accepted unless it has what the stepper leaves to the scan, and with the keys that simdjson
  /// finds.
  void expect_steps(detail::tape_reader& reader, std::string_view text, verdict expected) {
    if (!detail::is_utf8(text)) return;
    detail::json_object stepped;
    const verdict found = reader.step_through(alone_.assign(text), stepped);
    if (found == verdict::declined) {
      const bool may_decline =
          text.size() > 2 * detail::block_size || text.find_first_of(" \\") != std::string_view::npos;
      ASSERT_TRUE(expected == verdict::declined || may_decline) << fmt::format("{:?}", text);
      return;
    }
    ASSERT_EQ(found, expected) << fmt::format("{:?}", text);
    detail::json_object object;
    reject error;
    ASSERT_TRUE(judge_.judge(text, object, error));
    ASSERT_EQ(object.text, text);
    ASSERT_TRUE(std::ranges::equal(stepped.key_quotes, object.key_quotes)) << fmt::format("{:?}", text);
  }

  /// An object of `size` bytes, to move what follows it.
  static std::string filler(std::size_t size) { return R"({"":")" + std::string(size - 7, 'x') + R"("})"; }

 private:
  detail::json_judge judge_;
  byte_buffer alone_;
  on_each_backend<detail::tape_reader> readers_;
};

TEST_F(json_scan, agrees_with_simdjson_on_generated_and_mutated_objects) {
  generator random;
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const std::size_t rarity = 1 + random.below(8);
    std::vector<std::string> objects;
    while (objects.size() < 150) {
      if (random.one_in(60)) random.change_style();
      std::string text = random.one_in(rarity) ? random.mutated(random.object()) : random.object();
      if (detail::has_braces(text) && text.find_first_of("\t\n\r") == std::string::npos) objects.push_back(text);
    }
    expect_agreement(objects);
  }
}

TEST_F(json_scan, agrees_with_simdjson_on_every_short_row_of_tokens) {
  const std::vector<std::string> tokens{"{", "}", "[", "]", ",", ":", R"("k")", "1", " ", "\""};
  std::vector<std::string> rows{""};
  for (std::size_t i = 0; rows.size() < 111'111; ++i) {
    for (const std::string& token : tokens) rows.push_back(rows[i] + token);
  }
  for (const std::string lead : {"{", R"({"k":)", R"({"k":{)", R"({"k":[{"k")"}) {
    std::vector<std::string> objects;
    objects.reserve(rows.size());
    for (const std::string& row : rows) objects.push_back(lead + row + "}");
    expect_agreement(objects);
  }
}

TEST_F(json_scan, agrees_with_simdjson_on_every_short_number) {
  std::vector<std::string> numbers{""};
  for (std::size_t i = 0; numbers[i].size() < 6; ++i) {
    for (const char c : std::string_view("01-+.e")) numbers.push_back(numbers[i] + c);
  }
  for (std::string& number : numbers) number = fmt::format(R"({{"":{}}})", number);
  expect_agreement(numbers);
}

TEST_F(json_scan, agrees_with_simdjson_on_every_pair_of_high_bytes) {
  std::vector<std::string> objects;
  for (int first = 0x7F; first < 0x100; ++first) {
    for (int second = 0x7F; second < 0x100; ++second) {
      for (const char* rest : {"", "\x80", "\xBF\x80", "\x80\x80\x80"}) {
        objects.push_back(
            fmt::format(R"({{"":"{}{}{}","k":0}})", static_cast<char>(first), static_cast<char>(second), rest));
      }
    }
  }
  expect_agreement(objects);
}

// Before and after these objects the text is plain, so passes start and stop there.
TEST_F(json_scan, carries_each_state_across_a_section_edge) {
  for (const std::string object :
       {R"({"a":"\"","b":"\\","c":"\ud83d\ude00"})", R"({"a":"\q"})", R"({"a":"\"})", R"({"a":"🎁"})",
        "{\"a\":\"\xF0\x9F\"}", R"({"a":-0.5e1})", R"({"a":-})", R"({"a":1.})", R"({"a":00})", R"({"a":1.1.1})",
        R"({"a":[{"a":[]}],"b":{}})", R"({"a":[[})", R"({"a":{"b})", R"({"a})", R"({ "a" : "" , "\u0061" : "" })",
        R"({"a":"" ""})"}) {
    for (std::size_t before = 0; before <= object.size() + 1; ++before) {
      expect_agreement({filler(detail::section_size - before), object, R"({"k":"","k":""})",
                        filler(2 * detail::section_size), object, R"({"k":"","l":""})"});
    }
  }
}

TEST_F(json_scan, follows_62_levels) {
  expect_agreement({R"({"a":)" + std::string(61, '[') + std::string(61, ']') + "}"});
  for (std::size_t depth = 62; depth < 140; ++depth) {
    // A stack that overflowed would forget which bracket these must close.
    const std::string inner = std::string(depth, '[') + std::string(depth, ']');
    expect_agreement({R"({"a":{"b":)" + inner + "]}", R"({"a":[)" + inner + "}}"});
  }
}

TEST(json_test_suite, texts_pass_or_fail_as_named_at_every_alignment) {
  if (!std::filesystem::exists(LOGWELD_JSON_TEST_SUITE)) GTEST_SKIP() << "JSONTestSuite is not in LOGWELD_TEST_DATA";
  const merge_options options{.strict = true};
  json_merger reference(options, general);
  on_each_backend<json_merger> others(options);
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(LOGWELD_JSON_TEST_SUITE)) {
    if (entry.path().extension() != ".json") continue;
    const std::string file = entry.path().filename();
    std::ifstream in(entry.path(), std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(in), {});
    // Every place in the first block and around the widest vector's edge and a section's; long texts cross them all.
    for (const std::size_t edge : {std::size_t{64}, std::size_t{512}, detail::section_size}) {
      for (std::size_t shift = edge - 64; shift <= edge; shift += text.size() < 10'000 ? 1 : 64) {
        const std::string object = fmt::format(R"({{"{}":{}}})", std::string(shift, 'k'), text);
        const auto expected = reference.merge("{}", object);
        ASSERT_TRUE(file.starts_with("i_") || expected.has_value() == file.starts_with("y_")) << file;
        for (auto& [name, merger] : others)
          ASSERT_EQ(outcome(merger.merge("{}", object)), outcome(expected)) << name << file;
      }
    }
    ++count;
  }
  EXPECT_GT(count, 300U);
}

}  // namespace
}  // namespace logweld::test
