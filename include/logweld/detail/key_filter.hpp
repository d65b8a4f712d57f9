// Finding the objects on a tape that may have a key twice, or one that the header has. Few do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/compiler.hpp"
#include "logweld/detail/json_object.hpp"
#include "logweld/detail/text.hpp"

namespace logweld::detail {

/// A hash table that is never cleared: keys are numbered on and on, and a slot that holds a number from before the
/// current object reads as empty. It gives up on an object that crowds it, so no input makes it slow; member_picker
/// then decides. bench/pieces.cpp times the two.
class key_filter {
 public:
  /// Makes `name` count as a repeat in every object.
  void reserve(std::string_view name) {
    byte_buffer padded;
    padded.append("\"");
    padded.append(name);
    std::size_t slot = slot_of(padded.view().data(), 0, static_cast<std::int64_t>(padded.size()));
    for (std::size_t probes = 0; slots_[slot] >= first_reserved; ++probes, slot = (slot + 1) % slot_count) {
      // A search for this name gives up here too.
      if (probes == most_probes) return;
    }
    slots_[slot] = first_reserved + reserved_.size();
    reserved_.emplace_back(name);
  }

  /// `names` are the keys of the objects in `text`, unescaped and padded. Calls `may_clash` with the offset of each key
  /// that may. Without `Spaced`, the text has no spaces between tokens.
  template <bool Spaced, class MayClash>
  LOGWELD_INLINE void check(const key_list& names, const char* text, const MayClash& may_clash) {
    std::uint64_t* const slots = slots_.data();
    const key_list keys = names;
    std::uint64_t number = next_number_;
    std::uint64_t first = number;
    // One loop serves all objects, since a loop for each would end unpredictably.
    for (std::size_t i = 0; i < keys.size(); ++i, ++number) {
      const char* before = text + keys.quotes[2 * i] - 1;
      if constexpr (Spaced) {
        for (before -= *before == ' ' ? 1 : 0; *before == ' ';) --before;
      }
      // Even odds ask for a conditional move.
      first = __builtin_expect_with_probability(*before == '{', 1, 0.5) ? number : first;
      const std::size_t slot = slot_of(keys.text, keys.quotes[2 * i], keys.quotes[2 * i + 1]);
      if (slots[slot] < first) [[likely]] {
        slots[slot] = number;
      } else if (!add_colliding(names, i, first, slot)) {
        may_clash(keys.quotes[2 * i]);
      }
    }
    next_number_ += keys.size();
  }

 private:
  static constexpr unsigned slot_bits = 12;
  static constexpr std::size_t slot_count = std::size_t{1} << slot_bits;
  static constexpr std::size_t most_probes = 16;
  static constexpr std::uint64_t first_reserved = std::uint64_t{1} << 63U;

  // Hashes the first and last eight bytes from the opening quote on. Shifts drop what lies outside a shorter key.
  LOGWELD_INLINE static std::size_t slot_of(const char* text, std::int64_t opening, std::int64_t closing) {
    const std::int64_t last = std::max(opening, closing - 8);
    const std::uint64_t outside = static_cast<std::uint64_t>(8 * (last - closing)) % 64;
    const std::uint64_t mixed =
        load<std::uint64_t>(text + opening) * 0x9E3779B97F4A7C15U + load<std::uint64_t>(text + last);
    return (mixed << outside) * 0xC2B2AE3D27D4EB4FU >> (64 - slot_bits);
  }

  LOGWELD_NOINLINE bool add_colliding(const key_list& keys, std::size_t i, std::uint64_t first, std::size_t slot) {
    for (std::size_t probes = 0; slots_[slot] >= first; ++probes, slot = (slot + 1) % slot_count) {
      const std::uint64_t other = slots_[slot];
      const std::string_view name =
          other >= first_reserved ? reserved_[other - first_reserved] : keys[other - next_number_];
      if (probes == most_probes || name == keys[i]) return false;
    }
    slots_[slot] = next_number_ + i;
    return true;
  }

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(slot_count);
  std::uint64_t next_number_ = 1;
  std::vector<std::string> reserved_;
};

}  // namespace logweld::detail
