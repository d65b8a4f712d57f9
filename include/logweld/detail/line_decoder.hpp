// Decoding lines to UTF-8, which comes before splitting: a byte within a character of GBK may look like a separator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/iconv.hpp"
#include "logweld/detail/lines.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

/// For encodings that leave ASCII as it is, so that lines can be found before they are decoded.
class line_decoder {
 public:
  /// Throws option_error.
  explicit line_decoder(const std::string& encoding) : name_(encoding) {
    if (means_utf8(encoding)) return;
    converter_.emplace(encoding);
    if (unit_size_of(encoding) != 1) {
      throw option_error("encoding", fmt::format("{:?} cannot be cut into lines before it is decoded, so only the "
                                                 "readers of whole files take it; convert the text to UTF-8",
                                                 encoding));
    }
    if (!keeps_ascii()) {
      throw option_error("encoding", fmt::format("{:?} changes ASCII, which JSON and separators are written in; name "
                                                 "one that does not, such as CP932 for Shift JIS",
                                                 encoding));
    }
  }

  /// If not, the text is taken as it is.
  bool decodes() const { return converter_.has_value(); }

  /// Makes `line` its decoded text, which lasts until the next call. A line that it refuses stays as it was.
  LOGWELD_INLINE bool decode(std::string_view& line, reject& error) {
    if (!decodes()) return true;
    decoded_.clear();
    if (!append(line, decoded_, error)) return false;
    line = decoded_.view();
    return true;
  }

  /// The same onto the end of `out`.
  LOGWELD_NOINLINE bool append(std::string_view line, byte_buffer& out, reject& error) {
    if (!check_line_size(without_debris(line), error)) return false;
    const std::size_t size_before = out.size();
    for (std::string_view rest = line;;) {
      out.append(take_ascii(rest));
      if (rest.empty()) return true;
      if (std::string_view run = take_run(rest); !convert(run, out)) {
        out.truncate(size_before);
        return refuse(error, reason::bad_encoding, between(line.data(), run.data()).size(),
                      "byte 0x{:02X} starts no character of {}; check `encoding`", static_cast<unsigned char>(run[0]),
                      escaped(name_));
      }
    }
  }

  /// For a file's first rows. Each line that cannot be decoded is left blank. `first_fault` gets
  /// the number and the detail of the first such, given the `lines_before` these.
  std::string decode_sample(std::string_view lines, std::size_t lines_before, std::string& first_fault) {
    std::string sample;
    reject error;
    for (std::size_t number = lines_before + 1; !lines.empty(); ++number) {
      std::string_view line = take_bare_line(lines);
      const bool good = decode(line, error) && check_line_size(without_debris(line), error) && check_utf8(line, error);
      if (!good && first_fault.empty()) first_fault = fmt::format("in line {}, {}", number, error.detail);
      sample.append(good ? line : "") += '\n';
    }
    return sample;
  }

 private:
  // iconv takes many times as long over ASCII as copying does, and most of a log is ASCII. So it is given only the runs
  // of other bytes, each with the byte before, which an accent may join, and the byte after, which may end a character.
  static std::string_view take_ascii(std::string_view& text) {
    std::size_t size = 0;
    while (size + 8 <= text.size() && (load<std::uint64_t>(&text[size]) & 0x8080808080808080U) == 0) size += 8;
    LOGWELD_SHORT_LOOP
    while (size < text.size() && is_ascii(text[size])) ++size;
    return take_prefix(text, size == text.size() || size == 0 ? size : size - 1);
  }
  static std::string_view take_run(std::string_view& text) {
    std::size_t size = 1;
    while (size < text.size() && !(is_ascii(text[size - 1]) && is_ascii(text[size]))) ++size;
    return take_prefix(text, size);
  }

  bool convert(std::string_view& text, byte_buffer& out) {
    iconv_converter& converter = converter_.value();  // NOLINT(bugprone-unchecked-optional-access): it decodes()
    converter.convert(text, out);
    converter.finish(out);
    return text.empty();
  }

  bool keeps_ascii() {
    // It starts with what shifts ISO-2022 into another set.
    std::string ascii = "\x1B$B!!\x1B(B";
    for (int code = 0; code < 0x80; ++code) ascii += static_cast<char>(code);
    std::string_view rest = ascii;
    return convert(rest, decoded_) && decoded_.view() == ascii;
  }

  std::string name_;
  std::optional<iconv_converter> converter_;
  byte_buffer decoded_;
};

}  // namespace logweld::detail
