// JSON's first tier: it validates a whole tape of objects at once.
//
// It accepts or declines, and never rejects. It accepts valid objects that nest at most 62 deep and have no whitespace
// but spaces; json_judge.hpp decides on the rest.
//
// Each section of the tape takes a row of short passes. One long pass would be a chain of dependent instructions too
// long for the processor to overlap, and most logs can do without some of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "logweld/detail/json_brackets.hpp"
#include "logweld/detail/json_grammar.hpp"
#include "logweld/detail/json_marks.hpp"
#include "logweld/detail/json_tape.hpp"
#include "logweld/detail/section.hpp"

namespace logweld::detail {

/// What a scan learns besides the verdicts.
struct scan_findings {
  /// The offsets of the quotes of all top-level keys. Those in a declined object are pairs too, of no meaning.
  std::span<std::uint32_t> key_quotes() { return {quote_room.data(), quote_count}; }

  std::vector<std::uint32_t> quote_room;
  std::size_t quote_count = 0;
  bool keys_have_escapes = false;
  std::vector<mask> spaces;  ///< Between tokens; a mask for each block of the tape.
  bool spaced = false;       ///< Whether there are any.
};

/// What the passes over a section hand to each other.
struct scan_section {
  std::array<section_masks, 8> planes;
  section_masks ends, backslashes, quotes, inside, scalars, scalar_starts, faults;
  bracket_matcher::changes nesting;
  section_marks marks, more_marks;
  std::array<std::uint32_t, section_size + block_size> offsets;
};

template <class Simd>
class json_scan {
 public:
  LOGWELD_INLINE json_scan(json_tape& tape, scan_section& memory, scan_findings& found)
      : tape_(tape), s_(memory), found_(found) {}

  /// Sets each object's verdict to `plain` or `declined`.
  LOGWELD_INLINE void run() {
    reset();
    for (; start_ < tape_.text.size(); start_ += section_size) {
      end_ = std::min(start_ + section_size, tape_.text.size());
      blocks_ = (end_ - start_ + block_size - 1) / block_size;
      const byte_kinds bytes = transpose();
      mark_ends();
      if (needs_utf8_(bytes.non_ascii)) check_utf8();
      if (needs_escapes_(bytes.backslashes)) check_escapes();
      find_strings();
      const token_kinds kinds = find_tokens();
      const bool nests = kinds.inner_brackets || !brackets_.at_top();
      if (nests) match_brackets();
      check_order(nests);
      if (needs_scalars_(kinds.scalars)) check_scalars();
      decline_faults();
    }
  }

 private:
  using bits = wide_mask<Simd>;

  // What a section has any of.
  struct byte_kinds {
    bool non_ascii, backslashes;
  };
  struct token_kinds {
    bool inner_brackets, scalars;
  };

  /// A pass about some kind of byte is needed for a section that has any, and for the one after, which may hold the
  /// end of what they began. The pass is then left as if it had seen all the text.
  class need {
   public:
    bool operator()(bool found) { return std::exchange(found_before_, found) || found; }

   private:
    bool found_before_ = false;
  };

  LOGWELD_INLINE void reset() {
    // The text is read in whole vectors. Commas past its end make faults that belong to no object, and no other marks.
    constexpr std::size_t vector_size = bits::size * block_size;
    std::memset(tape_.text.prepare(vector_size), ',', vector_size);
    tape_.verdicts.assign(tape_.ends.size(), verdict::plain);
    found_.spaces.resize((tape_.text.size() + vector_size) / block_size);
    found_.quote_count = 0;
    found_.spaced = found_.keys_have_escapes = false;
  }

  LOGWELD_INLINE byte_kinds transpose() {
    const char* const text = tape_.text.view().data() + start_;
    bits non_ascii;
    bits backslashes;
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      Simd::transpose(text + block * block_size, &s_.planes[0][block], section_blocks);
      const bit_planes<bits> bytes = bytes_at(block);
      bytes.equal('"').store(&s_.quotes[block]);
      bytes.equal('\\').store(&s_.backslashes[block]);
      bytes.controls().store(&s_.faults[block]);
      bits{}.store(&s_.ends[block]);
      backslashes = backslashes | bytes.equal('\\');
      non_ascii = non_ascii | bytes.plane[7];
    }
    return {non_ascii.any(), backslashes.any()};
  }

  LOGWELD_INLINE void mark_ends() {
    for (; next_end_ < tape_.ends.size() && tape_.ends[next_end_] <= end_; ++next_end_) {
      s_.ends.mark(tape_.ends[next_end_] - 1);
    }
  }

  LOGWELD_INLINE void check_utf8() {
    for (std::size_t block = 0; block < blocks_; block += bits::size) s_.faults.add(block, utf8_(bytes_at(block)));
  }

  /// Also takes escaped quotes out of `quotes`.
  LOGWELD_INLINE void check_escapes() {
    s_.marks.clear();
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      const bits backslashes = bits::load(&s_.backslashes[block]);
      const bits quotes = bits::load(&s_.quotes[block]);
      const bits escaped = find_escaped_(backslashes);
      (quotes & ~escaped).store(&s_.quotes[block]);
      s_.marks.put(block, escaped & ~(quotes | backslashes | bytes_at(block).equal('/')));
    }
    escapes_.check(tape_, offsets_of(s_.marks));
  }

  LOGWELD_INLINE void find_strings() {
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      const auto strings = strings_(bits::load(&s_.quotes[block]), bits::load(&s_.ends[block]));
      strings.inside.store(&s_.inside[block]);
      s_.faults.add(block, strings.faults);
    }
  }

  /// Leaves the inner brackets in `marks`.
  LOGWELD_INLINE token_kinds find_tokens() {
    mask* const spaces = &found_.spaces[start_ / block_size];
    bits any_space;
    bits any_scalar;
    s_.marks.clear();
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      const tokens<bits> is = tokens_at(block);
      const bits ends = bits::load(&s_.ends[block]);
      s_.marks.put(block, (is.openers | is.closers) & ~(ends | after_end_(ends)));
      is.spaces.store(spaces + block);
      is.scalars.store(&s_.scalars[block]);
      any_space = any_space | is.spaces;
      any_scalar = any_scalar | is.scalars;
    }
    found_.spaced |= any_space.any();
    return {s_.marks.any(), any_scalar.any()};
  }

  LOGWELD_INLINE void match_brackets() {
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      bits{}.store(&s_.nesting.in_array[block]);
      bits{}.store(&s_.nesting.nested[block]);
    }
    brackets_.match(tape_, offsets_of(s_.marks), end_, s_.nesting);
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      in_array_.across_blocks(bits::load(&s_.nesting.in_array[block])).store(&s_.nesting.in_array[block]);
      nested_.across_blocks(bits::load(&s_.nesting.nested[block])).store(&s_.nesting.nested[block]);
    }
  }

  /// Also lists the keys.
  LOGWELD_INLINE void check_order(bool nests) {
    const bool spaced = found_.spaced;
    bits escaped_keys;
    s_.marks.clear();
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      prefetch(block);
      const bits in_array = nests ? bits::load(&s_.nesting.in_array[block]) : bits{};
      const bits nested = nests ? bits::load(&s_.nesting.nested[block]) : bits{};
      const auto order = order_(tokens_at(block), bits::load(&s_.quotes[block]), bits::load(&s_.inside[block]),
                                in_array, bits::load(&s_.ends[block]), spaced);
      s_.marks.put(block, order.key_quotes & ~nested);
      order.scalar_starts.store(&s_.scalar_starts[block]);
      s_.faults.add(block, order.faults);
      escaped_keys = escaped_keys | (order.key_text & ~nested & bits::load(&s_.backslashes[block]));
    }
    found_.keys_have_escapes |= escaped_keys.any();

    std::vector<std::uint32_t>& room = found_.quote_room;
    if (room.size() < found_.quote_count + s_.offsets.size()) grow(room, 2 * found_.quote_count + s_.offsets.size());
    const std::uint32_t* const last = s_.marks.write_offsets<Simd, 8>(start_, &room[found_.quote_count]);
    found_.quote_count = static_cast<std::size_t>(last - room.data());
  }

  LOGWELD_INLINE void check_scalars() {
    s_.marks.clear();
    s_.more_marks.clear();
    for (std::size_t block = 0; block < blocks_; block += bits::size) {
      const auto numbers =
          numbers_(bytes_at(block), bits::load(&s_.scalars[block]), bits::load(&s_.scalar_starts[block]));
      s_.marks.put(block, numbers.literals);
      s_.more_marks.put(block, numbers.exponents);
      s_.faults.add(block, numbers.faults);
    }
    check_literals(tape_, offsets_of(s_.marks));
    check_exponents(tape_, offsets_of(s_.more_marks));
  }

  LOGWELD_INLINE void decline_faults() {
    s_.marks.clear();
    for (std::size_t block = 0; block < blocks_; block += bits::size)
      s_.marks.put(block, bits::load(&s_.faults[block]));
    s_.marks.truncate(end_ - start_);
    for (const std::uint32_t at : offsets_of(s_.marks)) tape_.decline_at(at);
  }

  /// A little more than it scans, since lines have headers too. What it asks for need not be readable.
  LOGWELD_INLINE void prefetch(std::size_t block) const {
    if (tape_.upcoming == nullptr) return;
    const auto first = reinterpret_cast<std::uintptr_t>(tape_.upcoming) + (start_ + block * block_size) * 5 / 4;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < (bits::size * 5 + 3) / 4; ++i)
      __builtin_prefetch(reinterpret_cast<const void*>(first + i * block_size), 0, 2);  // NOLINT(*-no-int-to-ptr)
  }

  LOGWELD_INLINE bit_planes<bits> bytes_at(std::size_t block) const {
    const auto plane = [&](std::size_t bit) LOGWELD_INLINE { return bits::load(&s_.planes[bit][block]); };
    return {{plane(0), plane(1), plane(2), plane(3), plane(4), plane(5), plane(6), plane(7)}};
  }

  LOGWELD_INLINE tokens<bits> tokens_at(std::size_t block) const {
    return {bytes_at(block), ~(bits::load(&s_.quotes[block]) | bits::load(&s_.inside[block]))};
  }

  LOGWELD_INLINE offset_list offsets_of(const section_marks& marks) {
    return {s_.offsets.data(), marks.write_offsets<Simd, 2>(start_, s_.offsets.data())};
  }

  LOGWELD_COLD static void grow(std::vector<std::uint32_t>& room, std::size_t size) { room.resize(size); }

  json_tape& tape_;
  scan_section& s_;
  scan_findings& found_;
  // The current section.
  std::size_t start_ = 0, end_ = 0, blocks_ = 0;

  // What the passes carry from one section to the next.
  std::size_t next_end_ = 0;
  need needs_utf8_, needs_escapes_, needs_scalars_;
  utf8_checker<bits> utf8_;
  escape_finder<bits> find_escaped_;
  escape_checker escapes_;
  string_finder<bits> strings_;
  follower<bits> after_end_ = follower<bits>::after_mark();
  bracket_matcher brackets_;
  toggler<bits> in_array_, nested_;
  order_checker<bits> order_;
  number_checker<bits> numbers_;
};

}  // namespace logweld::detail
