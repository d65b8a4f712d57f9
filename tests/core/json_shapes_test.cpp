// Known shapes against the general path, and the choice between routes. batch_test.cpp has whole random lines.
#include "generator.hpp"
#include "logweld/log_record.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

/// What `shapes` writes for an object, or "declined".
std::string written(const detail::json_shapes& shapes, std::string_view object) {
  using simd = detail::simd::baseline;
  byte_buffer text;
  byte_buffer out;
  text.assign(object);
  std::vector<detail::mask> stops(object.size() / detail::block_size + 3);
  for (std::size_t i = 0; i + 2 < stops.size(); ++i) stops[i] = simd::string_stops(text.view().data() + 64 * i);
  char* const start = out.prepare(object.size());
  char* const end = shapes.write_members<simd>({text.view().data(), stops.data(), 0}, 0, object.size(), start);
  return end != nullptr ? std::string(start, detail::enclose_members(start, end)) : "declined";
}

TEST(json_shapes, accept_other_values_and_only_known_text_between_them) {
  detail::json_shapes shapes;
  byte_buffer padded;
  for (const char* const object : {R"({"a": "", "b": [1]})", R"({"a": null})", "{ }"})
    EXPECT_TRUE(shapes.learn(padded.assign(object)));
  EXPECT_FALSE(shapes.learn(padded.assign(R"({"a": 7})")));

  EXPECT_EQ(written(shapes, R"({"a": "x \" \u00e9", "b": [-0.5e+3]})"), R"({"a":"x \" \u00e9","b":[-0.5e+3]})");
  EXPECT_EQ(written(shapes, R"({"a": false})"), R"({"a":false})");
  EXPECT_EQ(written(shapes, "{ }"), "{}");
  for (const char* const other :
       {R"({"a":null})", R"({"a": 01})", R"({"a": ""})", R"({"a": 1}})", R"({"a": "\q", "b": [1]})"})
    EXPECT_EQ(written(shapes, other), "declined") << other;
}

TEST(json_shapes, each_change_of_one_byte_gets_the_general_paths_verdict) {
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
  const auto convert = [&](log_parser& parser) {
    std::string told;
    parser.to_json_lines(lines, told, [&](const reject& error) { told += fmt::format("{} {}\n", error.line, error); });
    return told;
  };
  log_parser reference(options, general);
  const std::string expected = convert(reference);
  for (auto& [name, parser] : on_each_backend<log_parser>(options)) EXPECT_TRUE(convert(parser) == expected) << name;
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
