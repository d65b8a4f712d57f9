// An object as a row of steps, for json_shapes.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "logweld/detail/json_walk.hpp"
#include "logweld/detail/simd.hpp"

namespace logweld::detail {

/// Some fixed text, and what follows it.
struct alignas(block_size / 2) shape_step {
  enum class follower : std::uint8_t { string, scalar, more_text, nothing };

  std::array<char, block_size / 2> text{};
  std::array<char, block_size / 2> compact{};  ///< What is written for it.
  shape_step* next = nullptr;
  shape_step* other = nullptr;   ///< The step to try in its place.
  std::uint32_t text_bytes = 0;  ///< A mask of `size` bits.
  std::uint8_t size = 0, compact_size = 0;
  follower then = follower::more_text;

  bool is_like(const shape_step& step) const {
    return text == step.text && compact == step.compact && then == step.then;
  }
};

class shape_cutter {
 public:
  /// `object` is valid and padded, and has_braces(). The steps write its members, each after a comma.
  const std::vector<shape_step>& cut(std::string_view object) {
    steps_.assign(1, {});
    add('{', trim_padding(object.substr(1)) == "}" ? unwritten : ',');
    for (const char* at = object.data() + 1; at < &object.back();) at = take_token(at);
    add('}', unwritten);
    steps_.back().then = shape_step::follower::nothing;
    return steps_;
  }

 private:
  using walk = json_walk<simd::baseline>;
  static constexpr char unwritten = '\0';

  const char* take_token(const char* at) {
    if (is_padding(*at) || std::string_view("{}[]:,").contains(*at)) {
      add(*at, is_padding(*at) ? unwritten : *at);
      return at + 1;
    }
    if (*at != '"') {
      end_step(shape_step::follower::scalar);
      while (!is_padding(*at) && *at != ',' && *at != '}' && *at != ']') ++at;
      return at;
    }
    const char* const end = walk::skip_value(at);
    const char* next = end;
    while (is_padding(*next)) ++next;
    if (*next == ':') {
      for (const char c : between(at, end)) add(c, c);
    } else {
      add('"', '"');
      end_step(shape_step::follower::string);
      add('"', '"');
    }
    return end;
  }

  void add(char read, char written) {
    if (steps_.back().size == steps_.back().text.size()) end_step(shape_step::follower::more_text);
    shape_step& step = steps_.back();
    step.text_bytes |= 1U << step.size;
    step.text[step.size++] = read;
    if (written != unwritten) step.compact[step.compact_size++] = written;
  }

  void end_step(shape_step::follower then) {
    steps_.back().then = then;
    steps_.emplace_back();
  }

  std::vector<shape_step> steps_;
};

}  // namespace logweld::detail
