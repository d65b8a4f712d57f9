// JSON by its shape. Most of a log's payloads differ from an earlier one only in their strings and scalars, so this
// remembers the text between those, and checks a payload by comparing it.
//
//   {"id":7,"tags":["a"]}       {"id":  scalar  ,"tags":["  string  "]}
//   {"id":8,"tags":[]}                          ,"tags":[]}
//
// The shapes form a tree of steps. It learns only from objects that are valid and have no key twice, so a text that
// follows a path to its end is such an object too. It accepts or declines, and does not check UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "logweld/detail/json_marks.hpp"
#include "logweld/detail/shape_steps.hpp"
#include "logweld/detail/simd.hpp"

namespace logweld::detail {

/// Padded text, with a bit for each byte that Simd::string_stops() marks.
struct marked_text {
  const char* bytes;
  const mask* stops;
  /// Input that is needed next, and need not be readable. Its fetch overlaps the walk over this text.
  std::uintptr_t upcoming;

  /// How far the next stop is from `at`, or 56 if that is less. One load is far quicker than comparing the bytes again.
  LOGWELD_INLINE std::size_t to_stop(std::size_t at) const {
    return first_of(load<mask>(reinterpret_cast<const char*>(stops) + at / 8) >> at % 8 | mask{1} << 56U);
  }
};

class json_shapes {
 public:
  /// For the object from `at` to `end`. Writes a comma and the compact text of each member and returns the end, or
  /// null to decline. May write two blocks more than the object has.
  template <class Simd>
  LOGWELD_INLINE char* write_members(const marked_text text, std::size_t at, const std::size_t end, char* out) const {
    using enum shape_step::follower;
    for (const shape_step* step = steps_.empty() ? nullptr : steps_.data(); step != nullptr && at < end;) {
      if ((Simd::differences(text.bytes + at, step->text.data()) & step->text_bytes) != 0) {
        step = step->other;
        continue;
      }
      __builtin_prefetch(reinterpret_cast<const void*>(text.upcoming + at), 0, 2);  // NOLINT(*-no-int-to-ptr)
      Simd::copy_half(step->compact.data(), out);
      const std::size_t value = at + step->size;
      char* const value_out = out + step->compact_size;
      std::size_t size = 0;
      if (step->then == string) {
        size = copy_string<Simd>(text, value, end, value_out);
      } else if (step->then == scalar) {
        size = copy_scalar<Simd>(text.bytes + value, value_out);
        if (size == 0) {
          step = step->other;
          continue;
        }
      } else if (step->then == nothing) {
        return value == end ? value_out : nullptr;
      }
      at = value + size;
      out = value_out + size;
      step = step->next;
    }
    return nullptr;
  }

  /// `object` is valid and padded, and has no key twice or that the header has. Returns whether it added a shape.
  LOGWELD_NOINLINE bool learn(std::string_view object) {
    if (object.size() > longest_object || steps_.size() + longest_path > most_steps) return false;
    const std::vector<shape_step>& path = cutter_.cut(object);
    if (path.size() > longest_path) return false;
    // The steps point to each other, so they never move.
    steps_.reserve(most_steps);
    const std::size_t size_before = steps_.size();
    shape_step* first = steps_.empty() ? nullptr : steps_.data();
    shape_step** link = &first;
    for (const shape_step& wanted : path) {
      std::size_t others = 0;
      for (; *link != nullptr && !(*link)->is_like(wanted); ++others) link = &(*link)->other;
      if (others == most_alternatives) return false;
      if (*link == nullptr) *link = &steps_.emplace_back(wanted);
      link = &(*link)->next;
    }
    return steps_.size() != size_before;
  }

  void forget() { steps_.clear(); }

 private:
  static constexpr std::size_t longest_object = 8192;
  static constexpr std::size_t longest_path = 256;
  static constexpr std::size_t most_steps = 2048;
  static constexpr std::size_t most_alternatives = 32;

  /// Stops at the string's end or at a fault in it. The next step starts with a quote, and so tells which.
  template <class Simd>
  LOGWELD_INLINE static std::size_t copy_string(marked_text text, std::size_t start, std::size_t end, char* out) {
    const char* const string = text.bytes + start;
    Simd::copy(string, out);
    std::size_t size = text.to_stop(start);
    for (escape_checker escapes; string[size] != '"' && start + size < end;) [[unlikely]] {
      const bool is_escape = string[size] == '\\';
      if (is_escape ? !escapes.is_good(string + size + 1) : static_cast<unsigned char>(string[size]) < ' ') break;
      Simd::copy(string + size, out + size);
      size += is_escape ? 2 : 1;
      size += text.to_stop(start + size);
    }
    return size;
  }

  /// 0 if there is none. The next step checks that it ends here, which one of over 31 bytes does not.
  template <class Simd>
  LOGWELD_INLINE static std::size_t copy_scalar(const char* const text, char* out) {
    Simd::copy_half(text, out);
    const mask ends = Simd::non_digits(text) | ~first_bytes(31);
    const auto skip_digits = [&](std::size_t from) LOGWELD_INLINE { return from + first_of(ends >> from); };
    const std::size_t sign = *text == '-' ? 1 : 0;
    std::size_t size = skip_digits(sign);
    if (size == sign) return literal_size(text);
    bool is_good = text[sign] != '0' || size == sign + 1;
    if (text[size] == '.') {
      const std::size_t fraction = size + 1;
      size = skip_digits(fraction);
      is_good &= size != fraction;
    }
    if ((text[size] | ('e' - 'E')) == 'e') [[unlikely]] {
      const std::size_t exponent = size + (text[size + 1] == '-' || text[size + 1] == '+' ? 2 : 1);
      size = skip_digits(exponent);
      is_good &= size != exponent;
    }
    return is_good ? size : 0;
  }

  std::vector<shape_step> steps_;  ///< The first is the root.
  shape_cutter cutter_;
};

}  // namespace logweld::detail
