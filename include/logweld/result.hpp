// How logweld reports trouble. Bad options throw at construction; a bad line is a value.
#pragma once

#include <fmt/format.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <format>
#include <functional>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "logweld/detail/compiler.hpp"

namespace logweld {

/// A missing or bad option. Here and in a reject's detail, options are named in backquotes.
class option_error : public std::invalid_argument {
 public:
  option_error(std::string_view option, std::string_view problem)
      : std::invalid_argument(fmt::format("`{}`: {}", option, problem)) {}

  /// For a file that the options do not fit, when no one option is at fault.
  explicit option_error(const std::string& problem) : std::invalid_argument(problem) {}

  /// An error that holds for one file only.
  option_error(const option_error& error, std::string_view file)
      : std::invalid_argument(fmt::format("{}: {}", file, error.what())) {}
};

/// Why a line was refused.
enum class reason : std::uint8_t {
  blank,  ///< From calls that take one line, and in Arrow batches. Buffers count blank lines and pass over them.
  too_long,
  bad_encoding,
  bad_quote,
  missing_field,
  field_count,
  bad_time,
  bad_number,
  bad_json,
  too_deep,
  not_object,
  key_conflict,
  bad_card,
  bad_amount,
  bad_type,
  unknown_card,
};

/// The reason's name, such as "bad_time".
constexpr std::string_view to_string(reason why) {
  constexpr std::array names{"blank",    "too_long",   "bad_encoding", "bad_quote",   "missing_field", "field_count",
                             "bad_time", "bad_number", "bad_json",     "too_deep",    "not_object",    "key_conflict",
                             "bad_card", "bad_amount", "bad_type",     "unknown_card"};
  return names.at(std::to_underlying(why));
}

/// One bad line. It owns its text, so a copy may be kept.
struct reject {
  logweld::reason reason{};
  std::size_t offset = 0;  ///< The byte of the line at or near which the trouble starts, from 0.
  std::string detail{};    ///< The cause and how to mend it. Safe to print: it has no control characters.
  std::uint64_t line = 0;  ///< From a buffer only: the line's number in it, from 1.
  std::string text{};      ///< From a buffer only: the line without its ending (the first KiB if `too_long`).
};

}  // namespace logweld

template <>
struct fmt::formatter<logweld::reason> : fmt::formatter<fmt::string_view> {
  auto format(logweld::reason why, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(logweld::to_string(why), context);
  }
};

template <>
struct fmt::formatter<logweld::reject> {
  static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }
  static auto format(const logweld::reject& error, fmt::format_context& context) {
    return fmt::format_to(context.out(), "{} at byte {}: {}", error.reason, error.offset, error.detail);
  }
};

/// std::format and std::print give the same text as fmt.
template <class T>
  requires std::same_as<T, logweld::reason> || std::same_as<T, logweld::reject>
struct std::formatter<T> : std::formatter<std::string_view> {  // NOLINT(bugprone-std-namespace-modification)
  auto format(const T& value, auto& context) const {
    return std::formatter<std::string_view>::format(fmt::format("{}", value), context);
  }
};

namespace logweld {

/// Is given each bad line of a buffer, in order. It must not call the parser. If it throws, the output holds the whole
/// lines so far.
using reject_handler = std::function<void(const reject&)>;

/// A value or a reject. Like every view that logweld returns, it lasts until the next call to the object that made it.
template <class T>
class [[nodiscard]] result {
 public:
  result(T value) : value_(value) {}               // NOLINT(google-explicit-constructor)
  result(const reject& error) : error_(&error) {}  // NOLINT(google-explicit-constructor)
  result(reject&&) = delete;

  bool has_value() const { return error_ == nullptr; }
  explicit operator bool() const { return has_value(); }

  /// These require has_value().
  T operator*() const { return value_; }
  const T* operator->() const { return &value_; }

  /// For callers to whom a bad line is fatal: throws std::runtime_error if there is no value.
  T value() const {
    if (error_ != nullptr) throw std::runtime_error(fmt::format("{}", *error_));
    return value_;
  }

  /// Throws std::logic_error if there is a value.
  const reject& error() const {
    if (error_ == nullptr) throw std::logic_error("this result has a value, and no error");
    return *error_;
  }

 private:
  T value_{};
  const reject* error_ = nullptr;
};

namespace detail {

/// The user's text as `{:?}` formats it, without the quotes: safe to print.
inline std::string escaped(std::string_view text) {
  const std::string quoted = fmt::format("{:?}", text);
  return quoted.substr(1, quoted.size() - 2);
}

/// Fills in `error`, reusing its memory, and returns false. Format the user's text as `{:?}`, which escapes it.
template <class... Args>
LOGWELD_COLD bool refuse(reject& error, reason why, std::size_t offset, fmt::format_string<Args...> format,
                         Args&&... args) {
  error.reason = why;
  error.offset = offset;
  error.detail.clear();
  fmt::format_to(std::back_inserter(error.detail), format, std::forward<Args>(args)...);
  error.line = 0;
  error.text.clear();
  return false;
}

}  // namespace detail
}  // namespace logweld
