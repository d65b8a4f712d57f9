// iconv, from any encoding to UTF-8.
#pragma once

#include <iconv.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

/// Whether an `encoding` option asks for no decoding.
constexpr bool means_utf8(std::string_view encoding) {
  return encoding.empty() || equals_ignoring_case(encoding, "UTF-8") || equals_ignoring_case(encoding, "UTF8");
}

[[noreturn]] inline void refuse_second_decoding() {
  throw option_error("encoding", "applies to bytes, and this input is text already; pass bytes, or leave it out");
}

class iconv_converter {
 public:
  enum class stop : std::uint8_t { at_end, within_character, at_bad_bytes };

  /// Throws option_error.
  explicit iconv_converter(const std::string& encoding) {
    // iconv would take //IGNORE as leave to drop text, and a name of only punctuation as the locale's.
    const bool is_name = encoding.find_first_of({"/\0", 2}) == std::string::npos &&
                         std::ranges::any_of(encoding, [](char c) { return is_letter(c) || is_digit(c); });
    if (auto* const opened = ::iconv_open("UTF-8", encoding.c_str()); reinterpret_cast<std::intptr_t>(opened) != -1)
      state_.reset(opened);
    if (!state_ || !is_name) {
      throw option_error("encoding", fmt::format("{:?} is unknown here; give a name that 'iconv -l' lists, such as "
                                                 "GBK, GB18030, CP1252, ISO-8859-1 or UTF-16",
                                                 excerpt(encoding)));
    }
  }

  /// Moves as much of `text` as it can to `out`.
  stop convert(std::string_view& text, byte_buffer& out) {
    char* at = const_cast<char*>(text.data());  // NOLINT(*-const-cast): iconv only reads it
    std::size_t left = text.size();
    int code = left == 0 ? 0 : E2BIG;
    while (code == E2BIG) code = call(&at, &left, 3 * left, out);
    text.remove_prefix(text.size() - left);
    if (code == 0) return stop::at_end;
    return code == EINVAL ? stop::within_character : stop::at_bad_bytes;
  }

  /// Writes the character that it may be holding for an accent, and forgets the text so far.
  void finish(byte_buffer& out) { call(nullptr, nullptr, 0, out); }

 private:
  int call(char** at, std::size_t* left, std::size_t room, byte_buffer& out) {
    room += 16;
    char* end = out.prepare(room);
    const bool failed = ::iconv(state_.get(), at, left, &end, &room) == SIZE_MAX;
    out.commit(end);
    return failed ? errno : 0;
  }

  struct closer {
    void operator()(iconv_t state) const { ::iconv_close(state); }
  };

  std::unique_ptr<std::remove_pointer_t<iconv_t>, closer> state_;
};

/// The bytes in a unit of this encoding: 2 for UTF-16, 4 for UTF-32, and else 1. Throws option_error.
inline std::size_t unit_size_of(const std::string& encoding) {
  if (means_utf8(encoding)) return 1;
  std::string_view zeros("\0\0\0\0", 4);
  byte_buffer characters;
  iconv_converter(encoding).convert(zeros, characters);
  return characters.size() == 1 || characters.size() == 2 ? 4 / characters.size() : 1;
}

}  // namespace logweld::detail
