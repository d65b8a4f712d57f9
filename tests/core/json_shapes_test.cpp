// Known shapes against the general path, and the choice between routes. batch_test.cpp has whole random lines.
#include <fmt/ranges.h>

#include "generator.hpp"
#include "logweld/log_record.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

std::string convert(log_parser& parser, std::string_view lines) {
  std::string told;
  parser.to_json_lines(lines, told, [&](const reject& error) { told += fmt::format("{} {}\n", error.line, error); });
  return told;
}

class json_shapes : public testing::Test {
 protected:
  /// The compact object, or "declined".
  std::string read(std::string_view object) {
    const std::array<std::uint32_t, 1> start{0};
    const std::array end{static_cast<std::uint32_t>(object.size())};
    std::vector<detail::verdict> verdicts;
    const detail::object_list read = shapes_.read({text_.assign(object), start, end}, false, verdicts, nullptr);
    return std::string(verdicts[0] == detail::verdict::plain && shapes_.found_only_utf8() ? read[0] : "declined");
  }

  void teach(std::initializer_list<std::string_view> objects) {
    for (const std::string_view object : objects) {
      EXPECT_EQ(read(object), "declined") << object;
      shapes_.learn(text_.view());
    }
  }

  void expect_accepted(std::initializer_list<std::string_view> objects) {
    for (const std::string_view object : objects) EXPECT_EQ(read(object), object);
  }

  void expect_declined(std::initializer_list<std::string_view> objects) {
    for (const std::string_view object : objects) EXPECT_EQ(read(object), "declined") << object;
  }

 private:
  detail::shape_reader shapes_{detail::default_backend()};
  byte_buffer text_;
};

TEST_F(json_shapes, accept_other_values_and_only_known_text_between_them) {
  teach({R"({"a": "", "b": [1]})", R"({"a": null})", "{ }"});
  EXPECT_EQ(read(R"({"a": "x \" \u00e9", "b": [-0.5e+3]})"), R"({"a":"x \" \u00e9","b":[-0.5e+3]})");
  EXPECT_EQ(read(R"({"a": false})"), R"({"a":false})");
  EXPECT_EQ(read("{ }"), "{}");
  expect_declined({R"({"a":null})", R"({"a": 01})", R"({"a": ""})", R"({"a": 1}})", R"({"a": "\q", "b": [1]})"});
}

TEST_F(json_shapes, combine_optional_members_and_take_arrays_of_any_length) {
  teach({R"({"a":1,"b":2,"c":[[1,2,3],[4,5]]})", R"({"b":2,"c":[[1]],"d":4})", R"({"a":1,"b":2,"c":[[1]],"e":5})"});
  expect_accepted(
      {R"({"a":1,"b":2,"c":[[1]],"d":4})", R"({"b":2,"c":[[1,2,3,4],[5,6],[7,8]]})", R"({"b":2,"c":[[1]],"e":5})"});
  expect_declined({R"({"b":2,"c":[[1]]],"e":5})", R"({"b":2,"c":[[1,"d":4})", R"({"a":1,2,"b":2,"c":[[1]]})"});
}

TEST_F(json_shapes, never_combine_into_an_object_that_has_a_key_twice) {
  teach({R"({"a":1,"b":2,"z":0})", R"({"b":2,"c":3})", R"({"c":3,"\u0061":1,"z":0})"});
  expect_declined({R"({"a":1,"b":2,"c":3,"\u0061":1,"z":0})"});
  teach({R"({"a":1,"b":2})", R"({"b":2,"a":1})"});
  expect_accepted({R"({"a":1,"b":2})", R"({"b":2,"a":1})", R"({"c":3,"\u0061":1,"z":0})"});
  expect_declined({R"({"a":1,"b":2,"a":1})", R"({"b":2,"a":1,"b":2})"});
}

TEST_F(json_shapes, check_each_string_as_utf8_wherever_its_characters_fall) {
  teach({R"({"a":"","b":""})"});
  for (std::size_t size = 0; size < 140; ++size) {
    const std::string lead = R"({"a":"é)" + std::string(size, 'x');
    expect_accepted({lead + R"(🎁","b":"é"})"});
    expect_declined(
        {lead + "\xF0\x9F\",\"b\":\"\x8E\x81\"}", lead + "\xC3\\n\xA9\",\"b\":\"\"}", lead + "🎁\x81\",\"b\":\"\"}"});
  }
}

TEST_F(json_shapes, each_change_of_one_byte_gets_the_general_paths_verdict) {
  const log_options options{.layout = "e,p:json", .separator = "|", .strict = true};
  const std::string line = fmt::format(
      R"(v|{{"f":-10.25e+7, "a_key_that_is_longer_than_any_one_step":["{}\ud83d\ude00é\\",true],"n":{},"g":{{}}}})",
      std::string(52, 'x'), std::string(29, '1'));
  std::string lines;
  for (std::size_t at = 0; at < line.size(); ++at) {
    lines += line + '\n' + std::string(line).erase(at, 1) + '\n';
    for (const char c : "\"\\{}[],: \t0-+.eEfu\x80\xC3") {
      lines += std::string(line).replace(at, 1, 1, c) + '\n';
      lines += std::string(line).insert(at, 1, c) + '\n';
    }
  }
  log_parser reference(options, general);
  const std::string expected = convert(reference, lines);
  for (auto& [name, parser] : on_each_backend<log_parser>(options))
    EXPECT_TRUE(convert(parser, lines) == expected) << name;
}

TEST_F(json_shapes, learnt_from_a_few_keys_in_any_company_agree_with_the_general_path) {
  generator random;
  const log_options options{.layout = "e,p:json", .separator = "|"};
  const std::string long_key(31, 'k');
  for (int round = 0; round < 60; ++round) {
    const std::string_view colon = random.one_in(3) ? " : " : ":";
    const std::size_t disorder = std::size_t{4} << random.below(10);
    std::string lines;
    for (int line = 0; line < 1500; ++line) {
      std::vector<std::string> keys{"a", "b", long_key, long_key + "2", "c"};
      if (random.one_in(disorder)) keys[random.below(keys.size())] = random.pick({"a", "c", "e", "\\u0062"});
      std::vector<std::string> members;
      for (const std::string& key : keys) {
        if (random.one_in(3)) continue;
        members.push_back(fmt::format(R"("{}"{}{})", key, colon,
                                      random.pick({"1", R"("x")", "[]", "[1,[2],3]", R"({"a":{"a":0},"b":""})"})));
      }
      const std::string text = fmt::format("v|{{{}}}", fmt::join(members, ","));
      lines += (random.one_in(20) ? random.mutated(text) : text) + '\n';
    }
    log_parser reference(options, general);
    const std::string expected = convert(reference, lines);
    for (const detail::backend& backend : {each_route().front(), each_route().back()}) {
      log_parser parser(options, backend);
      ASSERT_TRUE(convert(parser, lines) == expected) << round;
    }
  }
}

TEST(route_chooser, tries_both_routes_and_mostly_takes_the_quicker) {
  for (const std::size_t quicker : {0U, 1U}) {
    detail::route_chooser chooser;
    std::array<int, 2> taken{};
    for (int window = 0; window < 10'000; ++window) {
      const std::size_t route = chooser.route();
      ++taken.at(route);
      // The routes change places half way, and one window in a hundred is interrupted.
      const bool is_quick = (route == quicker) == (window < 5000);
      chooser.record(route, 32'000, std::chrono::microseconds((is_quick ? 10 : 20) * (window % 100 == 7 ? 1000 : 1)),
                     {});
      if (window == 4999) {
        EXPECT_GT(std::exchange(taken, {}).at(quicker), 3500);
      }
    }
    EXPECT_GT(taken.at(1 - quicker), 3500);
  }
}

}  // namespace
}  // namespace logweld::test
