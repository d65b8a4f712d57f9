// The vector primitives, once for each instruction set. Algorithms are templates over these structs.
//
// Users compile us without -mavx2, so the wider sets are switched on per function and reached through run(), which
// inlines the whole algorithm. Primitives take pointers and give masks or indexes: a vector type must never cross
// from one target to another, where compilers disagree on how it is passed.
#pragma once

#include <cstddef>
#include <string_view>

#include "logweld/detail/simd_neon.hpp"
#include "logweld/detail/simd_portable.hpp"
#include "logweld/detail/simd_x86.hpp"

namespace logweld::detail::simd {

#if !defined(__x86_64__) && !defined(__aarch64__)
using baseline = portable;
#endif

/// Copies padded text in whole blocks and returns the end of the copy. May write a block past it.
template <class Simd>
LOGWELD_INLINE inline char* copy_padded(std::string_view text, char* out) {
  Simd::copy(text.data(), out);
  for (std::size_t at = block_size; at < text.size(); at += block_size) Simd::copy(text.data() + at, out + at);
  return out + text.size();
}

/// The same for text that is mostly under half a block.
template <class Simd>
LOGWELD_INLINE inline char* copy_short(std::string_view text, char* out) {
  if (text.size() > block_size / 2) [[unlikely]] {
    return copy_padded<Simd>(text, out);
  }
  Simd::copy_half(text.data(), out);
  return out + text.size();
}

}  // namespace logweld::detail::simd
