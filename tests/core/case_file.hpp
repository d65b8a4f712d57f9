// Reading the behaviour cases in tests/cases.
#pragma once

#include <gtest/gtest.h>
#include <simdjson.h>

#include <cstddef>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

namespace logweld::test {

inline std::string input_of(simdjson::dom::element each) {
  if (!each["input_hex"].is_string()) return std::string(each["input"]);
  const std::string hex(each["input_hex"]);
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  return bytes;
}

/// Returns how many cases there were, which is 0 for a missing file.
inline std::size_t for_each_case(const std::string& file, const std::function<void(simdjson::dom::element)>& check) {
  // simdjson's load_many() raises a false alarm in clang's analyser.
  std::ifstream cases(LOGWELD_CASES "/" + file);
  simdjson::dom::parser parser;
  std::size_t count = 0;
  for (std::string text; std::getline(cases, text); ++count) {
    const simdjson::dom::element each = parser.parse(text);
    SCOPED_TRACE(std::string_view(each["name"]));
    check(each);
  }
  return count;
}

}  // namespace logweld::test
