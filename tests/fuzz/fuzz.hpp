// What the fuzz targets share. Each takes its options from the end of its input, and its text from the rest.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>

#include "logweld/detail/backend.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"

namespace logweld::fuzz {

/// No fast path.
inline constexpr detail::backend general{.name = "general", .fast_paths = false};

class input : public FuzzedDataProvider {
 public:
  using FuzzedDataProvider::FuzzedDataProvider;

  std::string pick(std::initializer_list<const std::string_view> choices) {
    return std::string(PickValueInArray(choices));
  }
  std::optional<char> mark() { return PickValueInArray<std::optional<char>>({{}, {}, '"', '\\', '\''}); }
  std::string separator() { return pick({"|", "\u1111", ",", "\t", "||", " | ", "aab", "--a-long-one--"}); }
  std::string encoding() { return pick({"", "", "", "GBK", "GB18030", "CP932", "CP1258", "ISO-8859-1"}); }

  detail::backend backend() {
    static const auto all = detail::available_backends();
    const auto choice = ConsumeIntegral<std::uint8_t>();
    detail::backend chosen = all[choice / 2U % all.size()];
    chosen.route = choice % 2 == 0 ? detail::json_route::scan : detail::json_route::shapes;
    return chosen;
  }

  /// The rest, whose lines are then the target's parts.
  std::string text() { return ConsumeRemainingBytesAsString(); }
};

inline void require(bool holds, std::string_view shown = {},
                    std::source_location where = std::source_location::current()) {
  if (holds) return;
  fmt::print(stderr, "{}:{}: failed on {:?}\n", where.file_name(), where.line(), shown);
  std::abort();
}

inline void require_same(std::string_view a, std::string_view b,
                         std::source_location where = std::source_location::current()) {
  if (a != b) require(false, fmt::format("{} <> {}", a, b), where);
}

/// A message must be safe to print, whatever it tells of.
inline std::string printable(std::string_view message) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; };
  require(detail::is_utf8(message) && std::ranges::none_of(message, is_control) && !message.contains("\xC2\x9B"),
          message);
  return std::string(message);
}

inline std::string describe(const reject& error) { return printable(fmt::format("{}: {}", error.line, error)); }

/// The value, or the whole reject.
template <class T>
std::string outcome(const result<T>& read) {
  return read ? fmt::format("{}", *read) : describe(read.error());
}

void split(input& in);
void time(input& in);
void amounts(input& in);
void card_rows(input& in);
void json_tiers(input& in);
void repair(input& in);
void log_lines(input& in);
void ddl(input& in);
void options(input& in);

}  // namespace logweld::fuzz
