// The fast path for rows of which only a few fields are wanted.
//
// It goes over a window of lines in short passes: separators, rows, then one column at a time. One row's work is a long
// chain of dependent steps, and the processor overlaps many rows only if each pass is short.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/detail/field_cutter.hpp"
#include "logweld/detail/line_window.hpp"
#include "logweld/detail/masks.hpp"
#include "logweld/detail/text.hpp"

namespace logweld::detail {

/// Gives the fields that field_cutter would, trimmed. It declines a line with debris, or with a quote that is not a
/// field's first or last byte.
class quick_rows {
 public:
  static bool serves(const field_rules& rules) { return rules.separator.size() == 1 && !rules.escape; }

  quick_rows(const field_rules& rules, const backend& backend)
      : backend_(backend), separator_(rules.separator[0]), quote_(rules.quote.value_or('\n')) {}

  void cut(const line_window& window) {
    text_ = window.text();
    starts_.resize(std::max(starts_.size(), text_.size() + 2 * block_size));
    odd_quotes_.clear();
    backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { find_starts<Simd>(); });
    odd_quotes_.push_back(UINT32_MAX);
    std::ranges::sort(odd_quotes_);
    find_rows(window.ends());
  }

  std::size_t size() const { return rows_.size(); }

  /// A row's number of fields, or 0 if it was declined.
  std::size_t width(std::size_t row) const { return rows_[row].size; }

  /// Sets `fields` to field `index` of each row, as padded text. It is empty for a row that lacks it.
  void read_column(std::size_t index, std::vector<std::string_view>& fields) const {
    fields.resize(size());
    backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE {
      const char* const text = text_.data();
      const std::uint32_t* const starts = starts_.data();
      const char quote = quote_;
      std::string_view* out = fields.data();
      for (const row_span row : rows_) {
        const std::size_t at = row.first + index;
        *out++ = index < row.size ? trimmed<Simd>(between(text + starts[at], text + starts[at + 1] - 1), quote)
                                  : between(text, text);
      }
    });
  }

 private:
  /// A row's place in `starts_`.
  struct row_span {
    std::uint32_t first, size;
  };

  template <class Simd>
  LOGWELD_INLINE static std::string_view trimmed(std::string_view field, char quote) {
    if (field.starts_with(quote)) return {field.data() + 1, field.size() - 2};
    if (field.size() >= block_size) return trim_padding(field);
    // Padded columns vary in width, so a loop would end unpredictably.
    const mask solid =
        ~(Simd::controls(field.data()) | Simd::equal(field.data(), ' ')) & ((mask{1} << field.size()) - 1);
    if (solid == 0) return {field.data(), 0};
    return between(field.data() + first_of(solid), field.data() + std::bit_width(solid));
  }

  template <class Simd>
  LOGWELD_INLINE void find_starts() {
    const std::string_view text = text_;
    const char separator = separator_;
    const char quote = quote_;
    const mask has_quotes = all_if(quote != '\n');
    std::uint32_t* out = starts_.data();
    *out++ = 0;
    mask in_quotes = 0;
    for (std::uint32_t at = 0; at < text.size(); at += block_size) {
      const char* const block = text.data() + at;
      const mask breaks = Simd::line_breaks(block);
      mask cuts = Simd::equal(block, separator) | breaks;
      if (const mask quotes = Simd::equal(block, quote) & has_quotes; (quotes | in_quotes) != 0) {
        const mask inside = find_quoted(quotes, breaks, in_quotes, at);
        const mask firsts = cuts << 1U | mask{at == 0 || block[-1] == separator || is_line_end(block[-1])};
        const mask lasts = Simd::equal(block + 1, separator) | Simd::line_breaks(block + 1);
        note_odd(quotes & ~((inside & firsts) | (~inside & lasts)), at);
        cuts &= ~inside;
        in_quotes = all_if(inside >> 63U != 0);
      }
      out = Simd::template write_indexes<8>(cuts, at + 1, out);
    }
    // A guess at a row's width may look this far.
    *out = UINT32_MAX;
    count_ = static_cast<std::uint32_t>(out - starts_.data());
  }

  /// Marks each opening quote and what it encloses. One that is left open ends with its line, which is declined.
  LOGWELD_INLINE mask find_quoted(mask quotes, mask breaks, mask in_quotes, std::uint32_t at) {
    mask inside = odd_so_far(quotes) ^ in_quotes;
    while ((inside & breaks) != 0) {
      const std::size_t end = first_of(inside & breaks);
      note_odd(mask{1} << end, at);
      inside ^= ~mask{0} << end;
    }
    return inside;
  }

  LOGWELD_INLINE void note_odd(mask marks, std::uint32_t at) {
    for (; marks != 0; marks = without_first(marks))
      odd_quotes_.push_back(at + static_cast<std::uint32_t>(first_of(marks)));
  }

  void find_rows(offset_list ends) {
    rows_.resize(ends.size());
    const char* const text = text_.data();
    const std::uint32_t* const starts = starts_.data();
    const std::uint32_t* odd = odd_quotes_.data();
    const std::uint32_t count = count_;
    row_span* out = rows_.data();
    std::uint32_t first = 0;
    std::uint32_t size = 1;
    for (const std::uint32_t end : ends) {
      // Most rows are as wide as the last.
      if (starts[std::min(first + size, count)] != end + 1) [[unlikely]] {
        for (size = 1; starts[first + size] != end + 1;) ++size;
      }
      const char lead = text[starts[first]];
      *out = {first, size};
      if (lead == '\0' || lead == '\xEF' || *odd <= end) [[unlikely]] {
        for (out->size = 0; *odd <= end;) ++odd;
      }
      ++out;
      first += size + (starts_with_crlf(text + end) ? 1 : 0);
    }
  }

  backend backend_;
  char separator_;
  char quote_;
  std::string_view text_;
  std::vector<std::uint32_t> starts_;  ///< 0, then the offset after each separator and each CR or LF.
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> odd_quotes_;  ///< Offsets that decline their lines.
  std::vector<row_span> rows_;
};

}  // namespace logweld::detail
