// An Arrow array of any type, while it is being built.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/arrow_export.hpp"
#include "logweld/detail/field.hpp"
#include "logweld/detail/masks.hpp"
#include "logweld/detail/simd.hpp"

namespace logweld::detail {

// Recursion is at most max_type_depth levels deep.
/// Flags take a byte each until take(), so that a row is written with no branch and taken back with no masking.
class arrow_column {
 public:
  /// Rows that are still to be written. A slot is a value, or where a row ends in text() or in the child.
  template <class Slot>
  struct new_rows {
    bool* valid;
    Slot* slots;
  };

  explicit arrow_column(const field& type)
      : type_(type.type), width_(facts_of(type_).width), children_(type.children.begin(), type.children.end()) {
    restart(0, 0);
  }

  std::size_t size() const { return valid_.size(); }
  byte_buffer& text() { return text_; }
  std::vector<arrow_column>& children() { return children_; }

  std::size_t memory() const {
    std::size_t bytes = valid_.size() + slots_.size() + text_.size();
    for (const arrow_column& child : children_) bytes += child.memory();
    return bytes;
  }

  /// Makes room for `times` as much again as it has.
  void reserve(std::size_t times) {
    for (byte_buffer* each : {&valid_, &slots_, &text_}) each->prepare(each->size() * times);
    for (arrow_column& child : children_) child.reserve(times);
  }

  template <class Slot>
  new_rows<Slot> grow(std::size_t count) {
    return {reinterpret_cast<bool*>(extend(valid_, count)), reinterpret_cast<Slot*>(extend(slots_, count * width_))};
  }

  /// Rows that are not null. The caller writes their slots, or a struct's children.
  template <class Slot = char>
  Slot* grow_valid(std::size_t count) {
    const new_rows<Slot> rows = grow<Slot>(count);
    std::fill_n(rows.valid, count, true);
    return rows.slots;
  }

  /// A row of all that was appended to text(), or to the child, since the last row.
  void end_row() { *grow_valid<std::uint32_t>(1) = static_cast<std::uint32_t>(content_size()); }

  void add_text(std::string_view text) {
    text_.append(text);
    end_row();
  }

  /// `texts` are padded, and have at most `bytes` together.
  void add_padded_texts(std::span<const std::string_view> texts, std::size_t bytes) {
    auto* ends = grow_valid<std::uint32_t>(texts.size());
    char* out = text_.prepare(bytes);
    const char* const start = text_.view().data();
    for (const std::string_view text : texts) {
      out = simd::copy_padded<simd::baseline>(text, out);
      *ends++ = static_cast<std::uint32_t>(out - start);
    }
    text_.commit(out);
  }

  void add_nulls(std::size_t count) {
    const new_rows<char> rows = grow<char>(count);
    std::fill_n(rows.valid, count, false);
    if (has_offsets()) {
      std::fill_n(reinterpret_cast<std::uint32_t*>(rows.slots), count, static_cast<std::uint32_t>(content_size()));
    } else {
      std::memset(rows.slots, 0, count * width_);
      for (arrow_column& child : children_) child.add_nulls(count);
    }
  }

  /// Keeps the first `count` rows.
  void truncate(std::size_t count) {
    valid_.truncate(count);
    slots_.truncate((count + (has_offsets() ? 1 : 0)) * width_);
    const std::size_t content = has_offsets() ? load<std::uint32_t>(slots_.end() - width_) : count;
    if (type_ == type_id::string) text_.truncate(content);
    for (arrow_column& child : children_) child.truncate(content);
  }

  /// Hands over the rows. If `more` follow, it makes room for as many again.
  arrow_array take(bool more) {
    if (content_size() > INT32_MAX) throw std::length_error("one batch has more than 2 GiB in a column");
    std::vector<arrow_array> taken;
    taken.reserve(children_.size());
    for (arrow_column& child : children_) taken.push_back(child.take(more));

    array_parts parts{.length = size(), .buffer_count = width_ != 0 ? 2U : 1U};
    if (type_ == type_id::string) parts.buffer_count = 3;
    const std::size_t slot_bytes = slots_.size();
    const std::size_t text_bytes = text_.size();
    if (valid_.view().contains('\0')) {
      parts.buffers[0] = packed(valid_.view());
      parts.null_count = size() - count_bits(parts.buffers[0].view());
    }
    parts.buffers[1] = type_ == type_id::boolean ? packed(slots_.view()) : std::move(slots_);
    parts.buffers[2] = std::move(text_);
    restart(more ? slot_bytes + slot_bytes / 16 : 0, more ? text_bytes + text_bytes / 16 : 0);
    return export_array(std::move(parts), std::move(taken));
  }

 private:
  bool has_offsets() const { return type_ == type_id::string || type_ == type_id::array || type_ == type_id::map; }
  std::size_t content_size() const { return children_.empty() ? text_.size() : children_.front().size(); }

  static char* extend(byte_buffer& buffer, std::size_t count) {
    char* const start = buffer.prepare(count);
    buffer.commit(start + count);
    return start;
  }

  void restart(std::size_t slot_bytes, std::size_t text_bytes) {
    valid_.clear();
    slots_.clear();
    slots_.prepare(slot_bytes);
    if (has_offsets()) std::memset(extend(slots_, width_), 0, width_);
    if (type_ == type_id::string) text_.prepare(text_bytes);
  }

  /// A bit for each of the padded `flags`, and then zeros to the end of a word.
  static byte_buffer packed(std::string_view flags) {
    byte_buffer bits;
    char* const out = extend(bits, (flags.size() + 7) / 8);
    for (std::size_t at = 0; at < flags.size(); at += block_size) {
      const mask set = simd::baseline::equal(flags.data() + at, 1) & first_bytes(flags.size() - at);
      std::memcpy(out + at / 8, &set, sizeof set);
    }
    return bits;
  }

  static std::size_t count_bits(std::string_view packed_flags) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < packed_flags.size(); at += sizeof(mask))
      count += count_of(load<mask>(&packed_flags[at]));
    return count;
  }

  type_id type_;
  std::size_t width_;
  byte_buffer valid_, slots_, text_;
  std::vector<arrow_column> children_;
};

}  // namespace logweld::detail
