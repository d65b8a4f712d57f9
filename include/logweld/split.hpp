// Splitting a line at a literal separator.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/field_cutter.hpp"
#include "logweld/detail/line_decoder.hpp"
#include "logweld/result.hpp"

namespace logweld {

struct split_options {
  /// Any non-empty text, matched literally, leftmost and without overlap.
  std::string separator{};
  /// Drops bytes up to 0x20 from both ends of each field, unless they are quoted, escaped or a separator.
  bool trim = true;
  /// Makes the next character, or a whole separator, literal, and is itself dropped.
  std::optional<char> escape{};
  /// Encloses a field, if it is the field's first character after any padding. Doubled, it is literal.
  std::optional<char> quote{};
  /// The last of this many fields takes the rest of the line. 0 is no limit.
  std::size_t max_fields = 0;
  /// The input's, as iconv names it: GBK, CP1252. Empty is UTF-8, which is also what every option and result is in.
  std::string encoding{};
};

/// N separators give N + 1 fields: empty and trailing fields are kept.
///
///   logweld::splitter splitter({.separator = "|", .escape = '\\'});
///   auto fields = splitter.split(R"( a |b\|c|)");  // "a", "b|c", ""
class splitter {
 public:
  /// Throws option_error.
  explicit splitter(const split_options& options, const detail::backend& backend = detail::default_backend())
      : cutter_({options.separator, options.trim, options.escape, options.quote, options.max_fields}, backend),
        decoder_(options.encoding) {}

  /// The fields last until the next call. With no `encoding` the only reject is `bad_quote`, and the text need not be
  /// UTF-8.
  result<std::span<const std::string_view>> split(std::string_view line) {
    if (!decoder_.decode(line, error_) || !cutter_.cut(padded_.assign(line), error_)) return error_;
    return cutter_.fields();
  }

  /// The same for callers whose fields must be text: a line that is not is `bad_encoding`.
  result<std::span<const std::string_view>> split_text(std::string_view line) {
    if (!decoder_.decodes() && !detail::check_utf8(line, error_)) return error_;
    return split(line);
  }

 private:
  detail::field_cutter cutter_;
  detail::line_decoder decoder_;
  byte_buffer padded_;
  reject error_;
};

}  // namespace logweld
