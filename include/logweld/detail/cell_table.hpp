// Objects' members sorted into columns, so that each column can be converted in one loop.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/name_matcher.hpp"

namespace logweld::detail {

/// A value as valid, compact and padded JSON. One that is missing reads as null.
struct cell {
  // NOLINTNEXTLINE(performance-enum-size): it has the type of `flags`
  enum flag : std::uint32_t { present = 1, other_case = 2, time_field = 4 };

  static constexpr std::array<char, 4 + byte_buffer::padding> padded_null{'n', 'u', 'l', 'l'};

  const char* data = padded_null.data();
  std::uint32_t size = 4;
  std::uint32_t flags = 0;

  static cell of(std::string_view json, std::uint32_t more_flags = 0) {
    return {json.data(), static_cast<std::uint32_t>(json.size()), present | more_flags};
  }

  std::string_view json() const { return {data, size}; }
  bool is_null() const { return *data == 'n'; }
  bool is_string() const { return *data == '"'; }

  /// A string's inside, with its escapes, or all of any other value.
  std::string_view unquoted() const {
    const std::size_t quote = is_string() ? 1 : 0;
    return {data + quote, size - 2 * quote};
  }
};

class cell_table {
 public:
  explicit cell_table(std::span<const field> columns) : names_(columns), columns_(columns.size()) {}

  name_matcher& names() { return names_; }

  /// Makes this many rows, with nothing in them.
  void reset(std::size_t rows) {
    rows_ = rows;
    // A last column takes the members that are not wanted, which saves a branch.
    cells_.resize(std::max(cells_.size(), (columns_ + 1) * rows));
    // Copying whole cells is quicker than setting their members.
    static constexpr cell missing;
    for (cell& each : std::span(cells_).first(columns_ * rows)) std::memcpy(&each, &missing, sizeof each);
  }

  void clear_row(std::size_t row) {
    for (std::size_t column = 0; column < columns_; ++column) cells_[column * rows_ + row] = {};
  }

  /// Gives `put(row, cell)`. Of a row's values for one column the last stays, but one with the exact name before any
  /// other.
  LOGWELD_INLINE auto putter(name_matcher::match name) {
    return [cells = cells_.data() + name.column * rows_, other_case = name.other_case](std::size_t row, cell value)
               LOGWELD_INLINE {
                 if (other_case) {
                   if ((cells[row].flags & (cell::present | cell::other_case)) == cell::present) return;
                   value.flags |= cell::other_case;
                 }
                 cells[row] = value;
               };
  }

  std::span<const cell> column(std::size_t i) const { return std::span(cells_).subspan(i * rows_, rows_); }

 private:
  name_matcher names_;
  std::size_t columns_;
  std::size_t rows_ = 0;
  std::vector<cell> cells_;
};

}  // namespace logweld::detail
