// Reading an Arrow array of text, in any of its layouts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "logweld/arrow_abi.h"
#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

/// What it cannot read throws std::invalid_argument. Arrow does not give most buffers' sizes, so those are trusted.
class arrow_text {
 public:
  arrow_text() = default;

  explicit arrow_text(const ArrowSchema& schema) {
    if (schema.release == nullptr || schema.format == nullptr) throw std::invalid_argument("the schema was released");
    in_table_ = std::string_view(schema.format) == "+s";
    if (in_table_ && schema.n_children != 1) {
      throw std::invalid_argument(fmt::format("the table has {} columns; select the one of text", schema.n_children));
    }
    const ArrowSchema& column = in_table_ ? *schema.children[0] : schema;
    const std::string_view format = column.format;
    is_string_ = format == "u" || format == "U" || format == "vu";
    if (format == "u" || format == "z") {
      layout_ = layout::offsets;
    } else if (format == "U" || format == "Z") {
      layout_ = layout::large_offsets;
    } else if (format == "vu" || format == "vz") {
      layout_ = layout::views;
    } else if (format != "n") {
      throw std::invalid_argument(
          fmt::format("the rows must be string or binary, and are {}; cast them",
                      column.dictionary != nullptr ? "a dictionary" : fmt::format("of Arrow format {:?}", format)));
    }
  }

  /// Whether it is of a type that holds only UTF-8.
  bool is_string() const { return is_string_; }

  /// Returns the number of rows.
  std::size_t check(const ArrowArray& array) const {
    require(array.length >= 0 && array.offset >= 0 && array.n_children == (in_table_ ? 1 : 0));
    const ArrowArray& column = in_table_ ? *array.children[0] : array;
    if (in_table_) require(array.n_buffers == 1 && column.offset >= 0 && column.length >= array.offset + array.length);
    if (layout_ != layout::nulls && array.length != 0) {
      require((layout_ == layout::views ? column.n_buffers >= 3 : column.n_buffers == 3) &&
              column.buffers[1] != nullptr);
    }
    return static_cast<std::size_t>(array.length);
  }

  /// Fills `rows` from row `first` on. A null row, and no other, has a null pointer.
  void read(const ArrowArray& array, std::size_t first, std::span<std::string_view> rows) const {
    first += static_cast<std::size_t>(array.offset);
    const ArrowArray& column = in_table_ ? *array.children[0] : array;
    const std::size_t start = first + (in_table_ ? static_cast<std::size_t>(column.offset) : 0);
    if (layout_ == layout::nulls) {
      std::ranges::fill(rows, std::string_view());
      return;
    }
    if (layout_ == layout::offsets) read_offsets<std::int32_t>(column, start, rows);
    if (layout_ == layout::large_offsets) read_offsets<std::int64_t>(column, start, rows);
    if (layout_ == layout::views) read_views(column, start, rows);
    drop_nulls(column, start, rows);
    if (in_table_) drop_nulls(array, first, rows);
  }

 private:
  enum class layout : std::uint8_t { nulls, offsets, large_offsets, views };

  static void require(bool sound) {
    if (!sound) throw std::invalid_argument("the Arrow array is damaged, or is not of its schema's type");
  }

  static const char* buffer(const ArrowArray& array, std::int64_t i) {
    return static_cast<const char*>(array.buffers[i]);
  }

  static bool has_nulls(const ArrowArray& array) { return array.null_count != 0 && array.buffers[0] != nullptr; }

  static bool is_null(const ArrowArray& array, std::size_t i) {
    return has_nulls(array) && (static_cast<unsigned char>(buffer(array, 0)[i / 8]) >> i % 8 & 1U) == 0;
  }

  static void drop_nulls(const ArrowArray& array, std::size_t start, std::span<std::string_view> rows) {
    for (std::size_t i = 0; has_nulls(array) && i < rows.size(); ++i) {
      if (is_null(array, start + i)) rows[i] = {};
    }
  }

  template <class Offset>
  static void read_offsets(const ArrowArray& array, std::size_t start, std::span<std::string_view> rows) {
    const char* const offsets = buffer(array, 1) + start * sizeof(Offset);
    const char* const text = array.buffers[2] != nullptr ? buffer(array, 2) : "";
    const auto offset = [=](std::size_t i) { return load<Offset>(offsets + i * sizeof(Offset)); };
    require(offset(0) >= 0 && (array.buffers[2] != nullptr || offset(rows.size()) == 0));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      require(offset(i) <= offset(i + 1));
      rows[i] = between(text + offset(i), text + offset(i + 1));
    }
  }

  // A view is a size, and then either the text or its first four bytes, a buffer's number and an offset.
  static void read_views(const ArrowArray& array, std::size_t start, std::span<std::string_view> rows) {
    constexpr std::size_t view_size = 16;
    constexpr std::size_t most_inline = 12;
    const std::int64_t data_buffers = array.n_buffers - 3;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (is_null(array, start + i)) continue;
      const char* const view = buffer(array, 1) + (start + i) * view_size;
      const std::size_t size = load<std::uint32_t>(view);
      if (size <= most_inline) {
        rows[i] = {view + 4, size};
        continue;
      }
      const std::int64_t number = load<std::uint32_t>(view + 8);
      const std::size_t offset = load<std::uint32_t>(view + 12);
      require(number < data_buffers &&
              offset + size <= load<std::uint64_t>(buffer(array, array.n_buffers - 1) + number * 8));
      rows[i] = {buffer(array, 2 + number) + offset, size};
    }
  }

  layout layout_ = layout::nulls;
  bool in_table_ = false;
  bool is_string_ = false;
};

}  // namespace logweld::detail
