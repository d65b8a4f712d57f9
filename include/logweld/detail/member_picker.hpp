// Choosing which members of a header and a payload stay, so that no key appears twice.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/conflict_policy.hpp"
#include "logweld/detail/json_object.hpp"
#include "logweld/detail/place_index.hpp"
#include "logweld/detail/simd.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

/// Members are numbered through the header and then the payload.
class member_picker {
 public:
  explicit member_picker(conflict_policy policy) : policy_(policy) {}

  /// For members that are known to have different names.
  void keep_all() {
    dropped_.clear();
    conflicted_ = false;
  }

  /// Each of `header` and `payload` has a size() and gives a name for each index.
  template <class Names>
  bool pick(const Names& header, const key_list& payload, reject& error) {
    keep_all();
    const std::size_t count = header.size() + payload.size();
    const auto name_of = [&](std::size_t number) -> std::string_view {
      return number < header.size() ? header[number] : payload[number - header.size()];
    };
    firsts_.reset(count);
    holders_.resize(count);
    for (std::size_t number = 0; number < count; ++number) {
      const std::string_view name = name_of(number);
      const std::uint64_t hash = hash_text(name);
      const place first = firsts_.find(hash, [&](place other) { return name_of(other - 1) == name; });
      if (first == 0) {
        firsts_.insert(hash, static_cast<place>(number + 1));
        holders_[number] = number;
        continue;
      }
      std::size_t& holder = holders_[first - 1];
      const bool conflict = holder < header.size() && number >= header.size();
      conflicted_ |= conflict;
      if (conflict && policy_ == conflict_policy::reject) {
        return refuse(
            error, reason::key_conflict, 0,
            "the header and the payload both have {:?}; rename one, or set `on_conflict` to payload or header",
            excerpt(name));
      }
      dropped_.resize(count);
      dropped_[conflict && policy_ == conflict_policy::header ? number : std::exchange(holder, number)] = true;
    }
    return true;
  }

  bool stays(std::size_t number) const { return dropped_.empty() || !dropped_[number]; }

  bool all_stay() const { return dropped_.empty(); }

  /// Whether the header and the payload shared a key.
  bool conflicted() const { return conflicted_; }

  /// Writes a comma and the text of each staying member of `object`, whose first has the number `first`, and returns
  /// the end. May write a block past it.
  char* write_members(const json_object& object, std::size_t first, char* out) const {
    if (dropped_.empty()) return write_all_members<simd::baseline>(object.text, out);
    for (std::size_t i = 0; i < object.size(); ++i) {
      if (dropped_[first + i]) continue;
      *out = ',';
      out = simd::copy_padded<simd::baseline>(object.member(i), out + 1);
    }
    return out;
  }

  /// The same for all members of a compact, padded object.
  template <class Simd>
  LOGWELD_INLINE static char* write_all_members(std::string_view object, char* out) {
    char* const end = simd::copy_padded<Simd>(object, out) - 1;
    *out = ',';
    return object.size() == 2 ? out : end;
  }

 private:
  conflict_policy policy_;
  // Not Abseil's table, which cannot be destroyed once an allocation has failed in it.
  place_index firsts_;                ///< For each name, 1 more than the first member that has it.
  std::vector<std::size_t> holders_;  ///< For each such member, the one that has its name so far.
  std::vector<bool> dropped_;         ///< Empty while all stay.
  bool conflicted_ = false;
};

/// Turns the members from `start` to `end`, each after a comma, into an object. Returns its end.
inline char* enclose_members(char* start, char* end) {
  if (end == start) ++end;
  *start = '{';
  *end = '}';
  return end + 1;
}

}  // namespace logweld::detail
