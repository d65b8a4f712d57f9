// The fast path for a line's header: it goes from fields to JSON in one step, if they are short and need no escaping.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "logweld/detail/decimal.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/record_reader.hpp"
#include "logweld/log_options.hpp"

namespace logweld::detail {

class plain_header {
 public:
  plain_header(const log_options& options, const record_reader& reader)
      : separator_size_(options.separator_or_default().size()), trim_(options.trim) {
    const record& record = reader.current();
    // A quote or an escape must be one of the bytes that stop a field anyway.
    const auto stops = [](std::optional<char> mark) { return !mark || mark == '"' || mark == '\\'; };
    const auto fits = [](const header_member& member) { return member.lead.size() <= block_size; };
    usable_ = record.has_payload && separator_size_ <= sizeof separator_ && stops(options.quote) &&
              stops(options.escape) && std::ranges::all_of(record.header, fits);
    if (!usable_) return;

    options.separator_or_default().copy(reinterpret_cast<char*>(&separator_), sizeof separator_);
    separator_mask_ = first_bytes(8 * separator_size_);
    separator_last_ = options.separator_or_default().back();
    auto member = record.header.begin();
    for (const layout_field& field : reader.layout()) {
      if (field.type != field_type::json) steps_.emplace_back(field.type, field.is_member() ? &*member++ : nullptr);
    }
    if (member != record.header.end()) day_.emplace(field_type::string, &*member);
  }

  /// Whether the options allow this path at all.
  bool usable() const { return usable_; }

  /// Whether write() passes over text that it neither checks nor writes.
  bool drops_text() const {
    return std::ranges::any_of(steps_, [](const step& each) { return each.lead_size == 0; });
  }

  /// The room that write() needs, besides a buffer's padding.
  static constexpr std::size_t size_bound(std::size_t fields) { return (fields + 1) * (2 * block_size + 1); }

  /// Whether the fields are a time and a string, and both are kept. write<true>() is compiled for that.
  bool usual() const {
    return steps_.size() == 2 && steps_[0].type == field_type::time && steps_[1].type == field_type::string &&
           !drops_text();
  }

  /// `line` is padded, and not checked for UTF-8. Writes the members as record::write_header() would,
  /// moves `out` past them and returns where the payload starts. Returns null to decline.
  template <class Simd, bool Usual>
  LOGWELD_INLINE const char* write(std::string_view line, char*& out, std::int64_t& first_time, record_reader& reader) {
    if (*line.data() == '\xEF') return nullptr;  // perhaps a byte-order mark
    cursor at{.line = line.data(), .end = line.data() + line.size(), .out = out};
    if constexpr (Usual) {
      const step* const steps = steps_.data();
      if (!weld<Simd>(steps[0], field_type::time, true, at, reader)) return nullptr;
      if (!weld<Simd>(steps[1], field_type::string, true, at, reader)) return nullptr;
    } else {
      for (const step& next : steps_) {
        if (!weld<Simd>(next, next.type, next.lead_size != 0, at, reader)) return nullptr;
      }
    }
    first_time = at.first_time;
    out = day_ ? day_->write_text<Simd>(reader.days()->name(at.first_time), true, at.out) : at.out;
    while (*at.line == ' ' && at.line < at.end) [[unlikely]] {
      ++at.line;
    }
    return at.line;
  }

 private:
  static constexpr std::int64_t no_time = std::numeric_limits<std::int64_t>::min();

  struct cursor {
    const char *line, *end;
    char* out;
    mask stops = 0;  ///< Where fields may end, from `line` on, as far as is known.
    std::int64_t first_time = no_time;
  };

  struct step {
    /// `member` is null for a field that is dropped.
    step(field_type field, const header_member* member) : type(field) {
      if (member != nullptr) lead_size = member->lead.view().copy(lead.data(), lead.size());
    }

    template <class Simd>
    LOGWELD_INLINE char* write_lead(char* out) const {
      const std::size_t size = lead_size;
      Simd::copy(lead.data(), out);
      return out + size;
    }

    template <class Simd>
    LOGWELD_INLINE char* write_text(std::string_view text, bool quoted, char* out) const {
      out = write_lead<Simd>(out);
      Simd::copy(text.data(), out);
      out[text.size()] = '"';
      return out + text.size() + (quoted ? 1 : 0);
    }

    std::array<char, block_size> lead{};
    std::size_t lead_size = 0;
    field_type type;
  };

  /// Takes one field.
  template <class Simd>
  LOGWELD_INLINE bool weld(const step& field, field_type type, bool kept, cursor& at, record_reader& reader) {
    const std::size_t separator_size = separator_size_;
    if (at.stops == 0) {
      at.stops = Simd::string_stops(at.line) | (Simd::equal(at.line, static_cast<char>(separator_)) &
                                                Simd::equal(at.line + separator_size - 1, separator_last_));
      if (at.stops == 0) return false;
    }
    std::string_view text(at.line, first_of(at.stops));
    if (((load<std::uint64_t>(at.line + text.size()) ^ separator_) & separator_mask_) != 0) return false;
    at.line += text.size() + separator_size;
    if (at.line >= at.end) return false;
    at.stops = at.stops >> text.size() >> separator_size;
    if (!text.empty() && (text.front() == ' ' || text.back() == ' ') && trim_) [[unlikely]] {
      text = trim_padding(text);
    }

    std::int64_t millis = 0;
    if (!reader.read_field(type, text, millis, ignored_)) return false;
    if (type == field_type::time) {
      at.first_time = at.first_time == no_time ? millis : at.first_time;
      if (kept) at.out = times_.write(millis, field.write_lead<Simd>(at.out));
    } else if (kept) {
      at.out = field.write_text<Simd>(text, type == field_type::string, at.out);
    }
    return true;
  }

  bool usable_ = false;
  std::uint64_t separator_ = 0;
  std::uint64_t separator_mask_ = 0;
  std::size_t separator_size_;
  char separator_last_ = 0;
  bool trim_;
  std::vector<step> steps_;
  std::optional<step> day_;
  millis_writer times_;
  reject ignored_;
};

}  // namespace logweld::detail
