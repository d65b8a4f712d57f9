// JSON's third tier: it respells the lenient forms that have just one reading, and leaves all else as it is.
//
// It judges nothing. What it writes is read again by the other tiers, so a form in a place where JSON has no use for it
// is still refused.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/detail/utf8.hpp"

namespace logweld::detail {

///   {a:'it\'s',"b":[NaN,],"c":"\xC3\xBC\ud83c"}
///   {"a":"it's","b":[null],"c":"ü�"}
class json_repair {
 public:
  /// `text` is padded UTF-8. The result is too, and lasts until the next call.
  LOGWELD_NOINLINE std::string_view mend(std::string_view text) {
    rewrite(text, SIZE_MAX);
    return mended_.view();
  }

  /// Where in `text` the token is that mend() wrote at `offset`.
  LOGWELD_COLD std::size_t origin_of(std::string_view text, std::size_t offset) { return rewrite(text, offset); }

 private:
  /// Stops at the token that passes `most` bytes of output, and returns its offset.
  std::size_t rewrite(std::string_view text, std::size_t most) {
    mended_.clear();
    rest_ = text;
    typographic_ = !text.contains('"');
    after_opener_ = false;
    while (!rest_.empty()) {
      const std::size_t offset = text.size() - rest_.size();
      const char first = rest_.front();
      take_token();
      if (!is_space(first)) after_opener_ = first == '{' || first == '[';
      if (mended_.size() > most) return offset;
    }
    return text.size();
  }

  void take_token() {
    if (consume(rest_, "\"")) return take_string([&] { return consume(rest_, "\""); });
    if (consume(rest_, "'")) return take_string([&] { return consume(rest_, "'"); });
    if (typographic_ && consume_typographic_quote()) return take_string([&] { return consume_typographic_quote(); });
    if (is_in_word(rest_.front()) || rest_.front() == '-') return take_word();
    if (!consume(rest_, ",")) return keep(1);
    if (after_opener_ || (next_token() != '}' && next_token() != ']')) mended_.append(",");
  }

  /// A key with no quotes, a number or a literal.
  void take_word() {
    const auto* const end = std::find_if_not(rest_.begin() + 1, rest_.end(), is_in_word);
    const std::string_view word = take(static_cast<std::size_t>(end - rest_.begin()));
    if (next_token() == ':' && !is_digit(word.front()) && word.front() != '-') {
      append_json_string(word, mended_);
    } else {
      const bool is_null = word == "NaN" || word == "Infinity" || word == "-Infinity" || word == "undefined";
      mended_.append(is_null ? "null" : word);
    }
  }

  /// After its opening quote. One that is never closed stays so.
  template <class ConsumeCloser>
  void take_string(const ConsumeCloser& consume_closer) {
    mended_.append("\"");
    while (!rest_.empty()) {
      keep(static_cast<std::size_t>(std::ranges::find_if(rest_, may_be_special) - rest_.begin()));
      if (consume_closer()) return mended_.append("\"");
      rest_.starts_with('\\') ? take_escape() : spell(take(1));
    }
  }

  void take_escape() {
    if (consume(rest_, "\\'")) return mended_.append("'");
    if (byte_at(rest_) <= 0xFF) return take_bytes();
    const std::uint32_t code = code_at(rest_);
    if (is_high_surrogate(code) && is_low_surrogate(code_at(rest_.substr(6)))) return keep(12);
    if (!is_high_surrogate(code) && !is_low_surrogate(code)) return keep(2);
    take(6);
    mended_.append("\uFFFD");
  }

  /// A run of `\xHH`.
  void take_bytes() {
    bytes_.clear();
    for (; byte_at(rest_) <= 0xFF; take(4)) bytes_ += static_cast<char>(byte_at(rest_));
    if (is_utf8(bytes_)) return spell(bytes_);
    for (const char latin_1 : bytes_) {
      std::array<char, 4> character{};
      spell(between(character.data(), write_utf8(static_cast<unsigned char>(latin_1), character.data())));
    }
  }

  // The value of the `\xHH` or `\uHHHH` that `text` starts with. Like hex4(), they give a larger one if there is none.
  static std::uint32_t byte_at(std::string_view text) {
    if (text.size() < 4 || !text.starts_with("\\x")) return UINT32_MAX;
    return hex4(std::array{'0', '0', text[2], text[3]}.data());
  }
  static std::uint32_t code_at(std::string_view text) {
    return text.size() >= 6 && text.starts_with("\\u") ? hex4(text.data() + 2) : UINT32_MAX;
  }

  static bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '$'; }

  static bool may_be_special(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\'' || c == '\\' || c == '\xE2';
  }

  // Editors turn a quote into whichever of these its neighbours suggest, so any closes any.
  bool consume_typographic_quote() { return consume(rest_, "“") || consume(rest_, "”") || consume(rest_, "″"); }

  static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

  /// Its first byte, or NUL at the end.
  char next_token() const {
    const auto* const found = std::ranges::find_if_not(rest_, is_space);
    return found != rest_.end() ? *found : '\0';
  }

  std::string_view take(std::size_t size) { return take_prefix(rest_, size); }
  void keep(std::size_t size) { mended_.append(take(size)); }
  void spell(std::string_view text) {
    mended_.commit(write_escaped(text, mended_.prepare(text.size() * max_escape_size)));
  }

  std::string_view rest_;
  bool typographic_ = false;  ///< Whether such quotes enclose strings.
  bool after_opener_ = false;
  byte_buffer mended_;
  std::string bytes_;
};

}  // namespace logweld::detail
