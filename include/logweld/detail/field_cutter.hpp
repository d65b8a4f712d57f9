// Cutting a line into fields: a vectorised path for plain lines, and a general one for quotes and escapes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/masks.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

struct field_rules {
  std::string separator{};
  bool trim = true;
  std::optional<char> escape{};
  std::optional<char> quote{};
  std::size_t max_fields = 0;  ///< 0 is no limit.
  bool last_is_json = false;   ///< The field numbered `max_fields` keeps its escapes and inner quotes.
};

class field_cutter {
 public:
  field_cutter(field_rules rules, const backend& backend) : rules_(std::move(rules)), backend_(backend) {
    check_rules();
    if (rules_.max_fields == 0) rules_.max_fields = std::numeric_limits<std::size_t>::max();
    rules_.separator.copy(reinterpret_cast<char*>(&separator_word_), sizeof separator_word_);
    separator_has_padding_ = std::ranges::any_of(rules_.separator, is_padding);
    for (const char c : rules_.separator) separator_non_ascii_ += is_ascii(c) ? 0U : 1U;
  }

  /// `line` is padded, and so are the fields, which point into it or into this object.
  bool cut(std::string_view line, reject& error) {
    const auto plain = [&]<class Simd>(Simd) LOGWELD_INLINE { return cut_plain<Simd>(line); };
    return (backend_.fast_paths && backend_.run(plain)) || cut_general(line, error);
  }

  std::span<const std::string_view> fields() const { return {fields_.data(), count_}; }

  /// After `line` was cut: whether it is known to be ASCII but for its separators, and so to be UTF-8.
  bool has_ascii_fields(std::string_view line) const {
    const auto count_non_ascii = [&]<class Simd>(Simd) LOGWELD_INLINE {
      std::size_t count = 0;
      for (std::size_t at = 0; at < line.size(); at += block_size)
        count += count_of(Simd::non_ascii(line.data() + at) & first_bytes(line.size() - at));
      return count;
    };
    return backend_.fast_paths && backend_.run(count_non_ascii) == (count_ - 1) * separator_non_ascii_;
  }

  /// Where a field's text starts in its line.
  std::size_t offset_of(std::string_view field) const { return static_cast<std::size_t>(field.data() - origin_); }

  const std::string& separator() const { return rules_.separator; }

 private:
  void check_rules() const {
    if (rules_.separator.empty()) throw option_error("separator", "must not be empty");
    if (!is_utf8(rules_.separator)) {
      throw option_error("separator", R"(must be UTF-8 text; spell a character past ASCII as in \u00FE)");
    }
    for (const auto& [name, mark] : {std::pair{"escape", rules_.escape}, std::pair{"quote", rules_.quote}}) {
      if (!mark) continue;
      if (!is_ascii(*mark) || is_padding(*mark)) throw option_error(name, "must be a visible ASCII character");
      if (rules_.separator.contains(*mark)) throw option_error(name, "must not be in `separator`");
    }
    if (rules_.escape && rules_.escape == rules_.quote) {
      throw option_error("escape", "must differ from `quote`; a doubled quote is literal without it");
    }
  }

  /// Declines a line in which a quote or an escape may matter.
  template <class Simd>
  LOGWELD_INLINE bool cut_plain(std::string_view line) {
    const char* const end = line.data() + line.size();
    const char* start = line.data();
    const std::size_t separator_size = rules_.separator.size();
    const std::size_t most = rules_.max_fields - 1;
    const bool trim = rules_.trim;
    std::size_t count = 0;
    for (const char* block = start; count < most && block < end; block += block_size) {
      make_room(count + block_size + 1);
      mask candidates =
          Simd::equal(block, static_cast<char>(separator_word_)) & first_bytes(between(block, end).size());
      for (; candidates != 0; candidates = without_first(candidates)) {
        const char* const at = block + first_of(candidates);
        if (separator_size > 1 && (at < start || !starts_with_separator(between(at, end)))) continue;
        fields_[count] = trim ? trim_padding(between(start, at)) : between(start, at);
        start = at + separator_size;
        if (++count == most) break;
      }
    }
    const std::string_view rest = between(start, end);
    const std::string_view last = trim ? trim_padding(rest) : rest;
    // What was trimmed from the rest of the line may have been a separator.
    if (last.size() != rest.size() && separator_has_padding_ && count == most) return false;
    if ((rules_.escape || rules_.quote) && has_marks(line, rest, count == most)) return false;
    fields_[count] = last;
    count_ = count + 1;
    origin_ = line.data();
    return true;
  }

  bool starts_with_separator(std::string_view padded) const {
    const std::size_t size = rules_.separator.size();
    if (size > sizeof separator_word_) return padded.starts_with(rules_.separator);
    return padded.size() >= size && load_prefix(padded.data(), size) == separator_word_;
  }

  LOGWELD_NOINLINE bool has_marks(std::string_view line, std::string_view rest, bool rest_is_last) const {
    if (rules_.last_is_json && rest_is_last)
      line = between(line.data(), trim_padding(rest).data() + 1).substr(0, line.size());
    return (rules_.escape && line.contains(*rules_.escape)) || (rules_.quote && line.contains(*rules_.quote));
  }

  // Fields only shrink when they are unescaped, so each is written at the offset that it has in the line.
  LOGWELD_NOINLINE bool cut_general(std::string_view line, reject& error) {
    char* const copy = unescaped_.prepare(line.size());
    origin_ = copy;
    count_ = 0;
    std::string_view rest = line;
    const auto mirror = [&] { return copy + (line.size() - rest.size()); };
    do {
      make_room(count_ + 1);
      const bool last = count_ + 1 == rules_.max_fields;
      const std::string_view untrimmed = rest;
      skip_padding(rest);
      if (rules_.quote && rest.starts_with(*rules_.quote)) {
        const std::size_t opened = line.size() - rest.size();
        if (!read_quoted(rest, last, mirror())) {
          return refuse(error, reason::bad_quote, opened, "field {} opens a quote and never closes it; check `quote`",
                        count_);
        }
        skip_padding(rest);
        if (!rest.empty() && (last || !rest.starts_with(rules_.separator))) {
          return refuse(error, reason::bad_quote, line.size() - rest.size(),
                        "field {} goes on after its closing quote; double a quote that is text, or check `quote`",
                        count_);
        }
      } else {
        if (!rules_.trim) rest = untrimmed;
        read_bare(rest, last, mirror());
      }
      ++count_;
    } while (consume(rest, rules_.separator));
    return true;
  }

  void skip_padding(std::string_view& rest) const {
    while (!rest.empty() && is_padding(rest.front()) && !starts_with_separator(rest)) rest.remove_prefix(1);
  }

  /// Moves one byte, or a whole separator, from `rest` to `out`.
  void move_literal(std::string_view& rest, char*& out) const {
    const std::size_t size = starts_with_separator(rest) ? rules_.separator.size() : 1;
    out = std::copy_n(rest.data(), size, out);
    rest.remove_prefix(size);
  }

  /// An escape that ends the line has nothing to act on, and stays as text.
  bool consume_escape(std::string_view& rest, bool last) const {
    if (rest.front() != rules_.escape || rest.size() == 1 || (last && rules_.last_is_json)) return false;
    rest.remove_prefix(1);
    return true;
  }

  void read_bare(std::string_view& rest, bool last, char* const field) {
    char* out = field;
    const char* kept = field;
    while (!rest.empty()) {
      const bool separator = starts_with_separator(rest);
      if (separator && !last) break;
      const bool literal = separator || consume_escape(rest, last);
      move_literal(rest, out);
      if (literal || !rules_.trim || !is_padding(out[-1])) kept = out;
    }
    fields_[count_] = between(field, kept);
  }

  /// `rest` starts at the opening quote and is left after the closing one, if there is one.
  bool read_quoted(std::string_view& rest, bool last, char* const field) {
    const char quote = rest.front();
    rest.remove_prefix(1);
    for (char* out = field; !rest.empty(); move_literal(rest, out)) {
      if (consume_escape(rest, last) || rest.front() != quote) continue;
      rest.remove_prefix(1);
      if (!rest.starts_with(quote)) {
        fields_[count_] = between(field, out);
        return true;
      }
    }
    return false;
  }

  void make_room(std::size_t count) {
    if (fields_.size() < count) [[unlikely]] {
      grow(count);
    }
  }
  LOGWELD_COLD void grow(std::size_t count) { fields_.resize(count + count / 2); }

  field_rules rules_;
  backend backend_;
  bool separator_has_padding_ = false;
  std::size_t separator_non_ascii_ = 0;
  std::uint64_t separator_word_ = 0;  ///< The separator's first 8 bytes.
  std::vector<std::string_view> fields_{1};
  std::size_t count_ = 0;
  const char* origin_ = nullptr;
  byte_buffer unescaped_;
};

}  // namespace logweld::detail
