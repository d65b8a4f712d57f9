// Telling from a file's first bytes that it is not the text that the options describe. Nothing is read another way for
// it: the user is told what to pass.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "logweld/detail/iconv.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

inline void check_not_binary(std::string_view start) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> known{{
      {"\x1F\x8B", "is packed with gzip; give it a name that ends in .gz, or pipe it through zcat"},
      {"\x28\xB5\x2F\xFD", "is packed with zstd; give it a name that ends in .zst, or pipe it through zstdcat"},
      {"\xFD\x37zXZ", "is packed with xz; pipe it through xzcat"},
      {"BZh91AY&SY", "is packed with bzip2; pipe it through bzcat"},
      {"\x04\x22\x4D\x18", "is packed with LZ4; pipe it through lz4cat"},
      {"PK\x03\x04", "is a zip archive or a workbook; unpack it, or save it as CSV"},
      {"\xD0\xCF\x11\xE0", "is a workbook or a document; save it as CSV"},
      {"PAR1\x15", "is Parquet; export it as text"},
  }};
  for (const auto& [signature, advice] : known) {
    if (start.starts_with(signature)) throw option_error(fmt::format("the file {}", advice));
  }
}

/// The wide encoding that has this byte-order mark, or that writes ASCII like this. Empty if there is none.
inline std::string_view wide_encoding_of(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "UTF-16";
  std::string shape(start.substr(0, 16));
  for (char& c : shape) c = c == '\0' ? '0' : 'x';
  if (shape == "x0x0x0x0x0x0x0x0") return "UTF-16LE";
  return shape == "0x0x0x0x0x0x0x0x" ? "UTF-16BE" : "";
}

/// `start` is a file's first bytes, unpacked and not decoded, and `unit_size` is that of `encoding`. Throws
/// option_error.
inline void check_file_start(std::string_view start, std::string_view encoding, std::size_t unit_size) {
  check_not_binary(start);
  const std::string_view wide = wide_encoding_of(start);
  // iconv reads UTF-16 that has no mark in this machine's byte order.
  const auto is_big_endian = [](std::string_view name) { return name.ends_with("BE") || name.ends_with("be"); };
  const bool has_other_order = wide.size() > 6 && is_big_endian(wide) != is_big_endian(encoding);
  if (!wide.empty() && (unit_size == 1 || has_other_order))
    throw option_error(fmt::format("the file starts as {0} does; set `encoding` to {0}", wide));
  const bool is_narrow = unit_size != 1 && wide.empty() && start.size() >= 4 && !start.contains('\0');
  if (is_narrow || (start.starts_with("\xEF\xBB\xBF") && !means_utf8(encoding))) {
    throw option_error(fmt::format("the file {}, so it is not {}; check `encoding`",
                                   is_narrow ? "has no zero bytes" : "starts with UTF-8's mark", escaped(encoding)));
  }
}

}  // namespace logweld::detail
