// Where JSON's members lie: what every tier yields, and all that merging needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/compiler.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/text.hpp"

namespace logweld::detail {

/// The top-level keys in a text, each as the offsets of its two quotes.
struct key_list {
  const char* text = nullptr;
  std::span<const std::uint32_t> quotes{};

  std::size_t size() const { return quotes.size() / 2; }
  std::string_view operator[](std::size_t i) const {
    return between(text + quotes[2 * i] + 1, text + quotes[2 * i + 1]);
  }
};

/// Makes a padded copy of keys with their escapes resolved. Each still opens at the same offset.
class key_unescaper {
 public:
  LOGWELD_NOINLINE key_list unescape(const key_list& keys) {
    if (keys.size() == 0) return keys;
    char* const text = text_.prepare(keys.quotes.back());
    quotes_.assign(keys.quotes.begin(), keys.quotes.end());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      text[quotes_[2 * i]] = '"';
      quotes_[2 * i + 1] = static_cast<std::uint32_t>(write_unescaped(keys[i], text + quotes_[2 * i] + 1) - text);
    }
    return {text, quotes_};
  }

 private:
  byte_buffer text_;
  std::vector<std::uint32_t> quotes_;
};

/// A valid object. Its views are padded, and belong to its text or to the tier that read it.
struct json_object {
  std::string_view text{};  ///< With no whitespace between its tokens.
  std::span<const std::uint32_t> key_quotes{};
  key_list names{};  ///< The keys, unescaped.

  std::size_t size() const { return names.size(); }

  /// A member as written: `"key":value`.
  std::string_view member(std::size_t i) const { return between(text.data() + key_quotes[2 * i], member_end(i)); }
  std::string_view value(std::size_t i) const {
    return between(text.data() + key_quotes[2 * i + 1] + 2, member_end(i));
  }

 private:
  const char* member_end(std::size_t i) const {
    return text.data() + (i + 1 < size() ? key_quotes[2 * i + 2] : text.size()) - 1;
  }
};

}  // namespace logweld::detail
