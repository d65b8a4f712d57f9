// Seeded random text for property tests. LOGWELD_TEST_SEED gives other inputs.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdlib>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

namespace logweld::test {

using namespace std::string_view_literals;

class generator {
 public:
  /// What the objects hold. Real logs lack some of these for long stretches, and the scan then leaves out passes.
  struct style {
    bool spaces = true, escapes = true, non_ascii = true, scalars = true, nesting = true, repeats = true;
  };

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  std::string pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[below(choices.size())]);
  }

  std::string several(std::size_t most, std::initializer_list<std::string_view> choices) {
    std::string text;
    for (std::size_t count = below(most + 1); count > 0; --count) text += pick(choices);
    return text;
  }

  void change_style() { style_ = {one_in(2), one_in(2), one_in(2), one_in(2), one_in(2), one_in(2)}; }

  /// A valid object, with no whitespace but spaces.
  std::string object(std::size_t depth = 0) {
    std::string text = "{" + gap();
    for (std::size_t left = below(depth == 0 ? 9 : 4); left > 0; --left) {
      for (const std::string& part : {key(), gap(), std::string(":"), gap(), value(depth + 1), gap()}) text += part;
      if (left > 1) text += "," + gap();
    }
    return text + "}";
  }

  /// Objects of one `shape` and style differ only in their strings and scalars.
  std::string object_of_shape(std::size_t shape) {
    generator frame;
    frame.engine_.seed(shape);
    frame.style_ = style_;
    frame.leaves_ = this;
    return frame.object();
  }

  std::string value(std::size_t depth) {
    if (style_.nesting && depth < 5 && one_in(4)) return one_in(2) ? object(depth) : array(depth);
    generator& leaf = leaves_ != nullptr ? *leaves_ : *this;
    if (style_.scalars && one_in(2)) return leaf.one_in(3) ? leaf.pick({"true", "false", "null"}) : leaf.number();
    return leaf.string(leaf.one_in(20) ? 200 : 12);
  }

  std::string array(std::size_t depth) {
    std::string text = "[" + gap();
    for (std::size_t left = below(5); left > 0; --left) {
      for (const std::string& part : {value(depth + 1), gap(), std::string(left > 1 ? "," : ""), gap()}) text += part;
    }
    return text + "]";
  }

  /// Up to three small changes, of the kinds that break JSON, fields and lines.
  std::string mutated(std::string text) {
    for (std::size_t left = 1 + below(3); left > 0; --left) {
      const std::size_t at = below(text.size() + 1);
      const std::size_t kind = below(10);
      if (kind < 3) {
        text.erase(at, one_in(4) ? below(20) : 1);
      } else if (kind < 9) {
        text.replace(at, kind % 2, one_in(8) ? std::string(1, static_cast<char>(below(256))) : trouble());
      } else {
        text = text.substr(0, at) + (one_in(2) ? "}" : "");
      }
    }
    return text;
  }

 private:
  static std::mt19937_64::result_type seed() {
    const char* const given = std::getenv("LOGWELD_TEST_SEED");
    return given != nullptr ? std::stoull(given) : 1;
  }

  std::string trouble() {
    return pick({"\"",   "\"",   "\\",   "{",    "}",        "[",       "]",           ",",    ":",
                 " ",    "0",    "1",    "-",    "+",        ".",       "e",           "E",    "true",
                 "null", "\t",   "\0"sv, "\x7F", "\\u",      "\\ud83d", "|",           "\"\"", "{\"",
                 "\x80", "\xC3", "\xF0", "ᄑ",   "\xED\xA0", "\\ude00", "\xEF\xBB\xBF"});
  }

  std::string gap() {
    if (!style_.spaces || !one_in(3)) return "";
    return std::string(one_in(100) ? below(200) : 1 + below(2), ' ');  // NOLINT(modernize-return-braced-init-list)
  }

  std::string key() {
    if (style_.repeats && one_in(6)) {
      return style_.escapes && one_in(3) ? pick({R"("\u0061")", R"("\u0065")", R"("\/")", R"("\u00e9")"})
                                         : pick({R"("a")", R"("e")", R"("t")", R"("")", R"("/")", R"("é")", R"("day")",
                                                 R"("the_same_start_1_and_end")", R"("the_same_start_2_and_end")"});
    }
    return string(one_in(50) ? 150 : 10).insert(1, std::to_string(below(100'000)));
  }

  std::string string(std::size_t longest) {
    std::string text = "\"";
    for (std::size_t left = below(longest); left > 0; --left) {
      if (style_.escapes && one_in(8)) {
        text += pick({R"(\")", R"(\\)", R"(\/)", R"(\n)", R"(\b)", R"(\u4E2d)", R"(\u0000)", R"(\ud83d\ude00)"});
        if (one_in(100)) text.append(2 * below(80), '\\');
      } else if (style_.non_ascii && one_in(8)) {
        text += pick({"é", "中", "🎁", "ᄑ", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"});
      } else {
        text += pick({"a", "b", "u", "e", "0", "7", " ", "{", "}", "[", "]", ":", ",", ".", "-", "|", "/", "\x7F"});
      }
    }
    return text + "\"";
  }

  std::string digits() { return several(one_in(50) ? 150 : 4, {"0", "1", "5", "9"}); }

  std::string number() {
    std::string text = pick({"", "", "-"});
    text += one_in(4) ? "0" : "3" + digits();
    if (one_in(3)) text += ".0" + digits();
    if (one_in(6)) text += pick({"e0", "E7", "e+1", "E-0"}).append(digits());
    return text;
  }

  std::mt19937_64 engine_{seed()};
  style style_;
  generator* leaves_ = nullptr;
};

}  // namespace logweld::test
