// Many JSON objects laid end to end, so that they can be scanned as one text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/compiler.hpp"
#include "logweld/detail/masks.hpp"

namespace logweld::detail {

/// What is known of an object on a tape, from best to worst.
enum class verdict : std::uint8_t {
  plain,           ///< Valid, and no key is repeated or reserved.
  keys_may_clash,  ///< Valid.
  declined,        ///< Perhaps not valid.
};

constexpr bool has_braces(std::string_view text) {
  return text.size() >= 2 && text.front() == '{' && text.back() == '}';
}

struct json_tape {
  byte_buffer text;                 ///< Under 4 GiB. Each object has_braces().
  std::vector<std::uint32_t> ends;  ///< The offset past each object.
  std::vector<verdict> verdicts;    ///< The scan sets these.
  /// Input that is needed next, if that is known. The scan reads nothing new itself, so it has the time to fetch this.
  const char* upcoming = nullptr;

  /// Makes a copy of `object` the only one.
  void assign(std::string_view object) { ends.assign(1, static_cast<std::uint32_t>(text.assign(object).size())); }

  /// The object that holds the byte at `offset`; past the last, their number.
  std::size_t object_at(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(ends, offset) - ends.begin());
  }

  LOGWELD_COLD void decline_at(std::size_t offset) {
    if (offset < text.size()) verdicts[object_at(offset)] = verdict::declined;
  }
};

}  // namespace logweld::detail
