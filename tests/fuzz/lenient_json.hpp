// The manual's list of repairs as a grammar. It shares no code or method with json_repair.hpp, which it checks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <format>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace logweld::fuzz {

class lenient_json {
 public:
  /// Throws std::exception if `text` is not such JSON.
  static nlohmann::json read(std::string_view text) {
    lenient_json reader(text);
    nlohmann::json value = reader.value();
    reader.skip_spaces();
    expect(reader.rest_.empty());
    return value;
  }

 private:
  explicit lenient_json(std::string_view text) : rest_(text), has_ascii_quote_(text.contains('"')) {}

  static void expect(bool holds) {
    if (!holds) throw std::invalid_argument("not JSON");
  }

  bool next(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n"))); }

  bool token(std::string_view text) {
    skip_spaces();
    return next(text);
  }

  std::string run_of(std::string_view bytes, std::size_t most = SIZE_MAX) {
    const std::string run(rest_.substr(0, std::min(most, rest_.find_first_not_of(bytes))));
    rest_.remove_prefix(run.size());
    return run;
  }

  unsigned hex(std::size_t count) {
    const std::string digits = run_of("0123456789abcdefABCDEF", count);
    expect(digits.size() == count);
    return static_cast<unsigned>(std::stoul(digits, nullptr, 16));
  }

  bool curly_quote() { return !has_ascii_quote_ && (next("“") || next("”") || next("″")); }

  template <class Item>
  void items(std::string_view closer, const Item& item) {
    while (!token(closer)) {
      item();
      if (token(closer)) return;
      expect(token(","));
    }
  }

  nlohmann::json value() {
    nlohmann::json made;
    if (std::string text; string(text)) {
      made = text;
    } else if (token("{")) {
      made = nlohmann::json::object();
      items("}", [&] {
        const std::string name = key();
        expect(token(":"));
        made[name] = value();
      });
    } else if (token("[")) {
      made = nlohmann::json::array();
      items("]", [&] { made.push_back(value()); });
    } else if (!(next("NaN") || next("Infinity") || next("-Infinity") || next("undefined"))) {
      made = nlohmann::json::parse(run_of("0123456789+-.Eaeflnrstu"));
    }
    return made;
  }

  std::string key() {
    std::string name;
    if (string(name)) return name;
    expect(run_of("0123456789").empty());
    name = run_of("0123456789_$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    expect(!name.empty());
    return name;
  }

  bool string(std::string& text) {
    const std::string_view quote = token("\"") ? "\"" : next("'") ? "'" : "";
    if (quote.empty() && !curly_quote()) return false;
    while (!(quote.empty() ? curly_quote() : next(quote))) {
      expect(!rest_.empty());
      if (rest_.starts_with('\\')) {
        text += escape();
      } else {
        text += rest_.front();
        rest_.remove_prefix(1);
      }
    }
    return true;
  }

  static std::string unquoted(const std::string& inside) { return nlohmann::json::parse('"' + inside + '"'); }

  std::string escape() {
    if (next("\\'")) return "'";
    if (rest_.starts_with("\\x")) return bytes();
    const std::string_view start = rest_;
    if (!next("\\u")) {
      expect(rest_.size() >= 2);
      rest_.remove_prefix(2);
      return unquoted(std::string(start.substr(0, 2)));
    }
    const unsigned code = hex(4);
    if (code < 0xD800 || code > 0xDFFF) return unquoted(std::string(start.substr(0, 6)));
    if (!nlohmann::json::accept('"' + std::string(start.substr(0, 12)) + '"')) return "\uFFFD";
    rest_.remove_prefix(6);
    return unquoted(std::string(start.substr(0, 12)));
  }

  std::string bytes() {
    std::string raw;
    std::string as_latin_1;
    std::string without_ascii;
    while (next("\\x")) {
      const unsigned byte = hex(2);
      raw += static_cast<char>(byte);
      as_latin_1 += std::format("\\u{:04x}", byte);
      without_ascii += byte < 0x80 ? '.' : raw.back();
    }
    return nlohmann::json::accept('"' + without_ascii + '"') ? raw : unquoted(as_latin_1);
  }

  std::string_view rest_;
  bool has_ascii_quote_;
};

}  // namespace logweld::fuzz
