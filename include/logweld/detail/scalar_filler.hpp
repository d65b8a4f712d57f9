// From JSON values to a column of text, flags, numbers, dates or times.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "logweld/detail/any_number.hpp"
#include "logweld/detail/arrow_column.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/cell_table.hpp"
#include "logweld/detail/plain_number.hpp"
#include "logweld/detail/time_reader.hpp"
#include "logweld/log_options.hpp"

namespace logweld::detail {

/// What a fast path declines is unescaped and read in general.
class scalar_filler {
 public:
  /// Throws option_error.
  scalar_filler(const log_options& options, std::string_view epoch_unit, const backend& backend) : backend_(backend) {
    if (!epoch_unit.empty()) {
      consume(epoch_unit, "epoch_");
      epoch_ = epoch_format::named(fmt::format("epoch_{}", epoch_unit));
      if (!epoch_) throw option_error("epoch_unit", "must be s, ms, us or ns");
    }
    if (!options.time_format.empty() && !epoch_format::named(options.time_format)) {
      time_texts_.emplace_back(options.time_format, options.zone, options.date, backend.fast_paths).require_options();
    }
    time_texts_.emplace_back("", options.zone, options.date, backend.fast_paths);
  }

  /// Appends a row for each value. Returns the indexes of those that do not fit, which last until the next call.
  std::span<const std::size_t> fill(const field& type, std::span<const cell> values, arrow_column& out) {
    misfits_.clear();
    switch (type.type) {
      case type_id::boolean:
        fill_flags(values, out);
        break;
      case type_id::int8:
        fill_exact<std::int8_t>(type, values, out);
        break;
      case type_id::int16:
        fill_exact<std::int16_t>(type, values, out);
        break;
      case type_id::int32:
        fill_exact<std::int32_t>(type, values, out);
        break;
      case type_id::int64:
        fill_exact<std::int64_t>(type, values, out);
        break;
      case type_id::decimal:
        fill_exact<int128>(type, values, out);
        break;
      case type_id::float32:
        fill_floats<float>(values, out);
        break;
      case type_id::float64:
        fill_floats<double>(values, out);
        break;
      case type_id::date:
        fill_dates(values, out);
        break;
      case type_id::timestamp:
        fill_times(values, out);
        break;
      default:
        backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { fill_strings<Simd>(values, out); });
    }
    return misfits_;
  }

 private:
  template <class Simd>
  LOGWELD_INLINE static void fill_strings(std::span<const cell> values, arrow_column& column) {
    std::size_t bytes = 0;
    for (const cell& value : values) bytes += value.size;
    const auto [valid, ends] = column.grow<std::uint32_t>(values.size());
    char* out = column.text().prepare(bytes);
    const char* const start = column.text().view().data();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const cell value = values[i];
      const bool is_valid = !value.is_null();
      const char* const text = value.unquoted().data();
      const std::size_t size = value.unquoted().size() & all_if(is_valid);
      if (size <= first_of(Simd::equal(text, '\\'))) [[likely]] {
        Simd::copy(text, out);
        out += size;
      } else {
        out = value.is_string() ? write_unescaped_padded<Simd>({text, size}, out)
                                : simd::copy_padded<Simd>(value.json(), out);
      }
      valid[i] = is_valid;
      ends[i] = static_cast<std::uint32_t>(out - start);
    }
    column.text().commit(out);
  }

  /// `quick(Simd, cell, Slot&)` accepts or declines. `general(cell, text, Slot&)` decides on a value that is not null
  /// or empty, and is given its text.
  template <class Slot, class Quick, class General>
  void fill_slots(std::span<const cell> values, arrow_column& out, const Quick& quick, const General& general) {
    const arrow_column::new_rows<Slot> rows = out.grow<Slot>(values.size());
    std::fill_n(rows.slots, values.size(), Slot{});
    const std::span<const std::uint32_t> present = find_values(values, rows.valid);
    const auto decide = [&](std::size_t i) LOGWELD_NOINLINE {
      const cell& value = values[i];
      const std::string_view text = value.is_string() ? unescaped(value.unquoted(), unescaped_) : value.json();
      rows.slots[i] = {};
      rows.valid[i] = !text.empty();
      if (!text.empty() && !general(value, text, rows.slots[i])) misfits_.push_back(i);
    };
    backend_.run([=, &decide, fast = backend_.fast_paths]<class Simd>(Simd simd) LOGWELD_INLINE {
      const cell* const cells = values.data();
      Slot* const slots = rows.slots;
      for (const std::uint32_t i : present) {
        if (Slot slot{}; fast && quick(simd, cells[i], slot)) [[likely]] {
          slots[i] = slot;
        } else {
          decide(i);
        }
      }
    });
  }

  /// Sets `valid`, and lists the values that are not null. A branch on that would be a guess in a sparse column.
  std::span<const std::uint32_t> find_values(std::span<const cell> values, bool* valid) {
    indexes_.resize(std::max(indexes_.size(), values.size()));
    std::uint32_t* const start = indexes_.data();
    std::uint32_t* end = start;
    for (std::uint32_t i = 0; i < values.size(); ++i) {
      const bool is_valid = !values[i].is_null();
      valid[i] = is_valid;
      *end = i;
      end += is_valid ? 1 : 0;
    }
    return {start, end};
  }

  void fill_flags(std::span<const cell> values, arrow_column& out) {
    fill_slots<bool>(
        values, out,
        [](auto /*simd*/, cell value, bool& flag) LOGWELD_INLINE {
          flag = *value.data == 't';
          return (int{flag} | int{*value.data == 'f'}) != 0;
        },
        [](cell /*value*/, std::string_view text, bool& flag) {
          flag = equals_ignoring_case(text, "true");
          return flag || equals_ignoring_case(text, "false");
        });
  }

  template <class Slot>
  void fill_exact(const field& type, std::span<const cell> values, arrow_column& out) {
    const bool is_decimal = type.type == type_id::decimal;
    const std::size_t scale = type.scale;
    const std::size_t quick_digits = std::min<std::size_t>(is_decimal ? type.precision : SIZE_MAX, 18);
    fill_slots<Slot>(
        values, out,
        [=]<class Simd>(Simd, cell value, Slot& slot) LOGWELD_INLINE {
          std::int64_t scaled = 0;
          const bool read = plain_number::read<Simd>(value.unquoted(), '.').to_scaled(scale, quick_digits, scaled);
          slot = static_cast<Slot>(scaled);
          return read && slot == scaled;
        },
        [=, limit = wide_power_of_ten(type.precision)](cell /*value*/, std::string_view text, Slot& slot) {
          int128 scaled = 0;
          if (!any_number(text).to_scaled(scale, scaled)) return false;
          slot = static_cast<Slot>(scaled);
          return is_decimal ? -limit < scaled && scaled < limit : slot == scaled;
        });
  }

  template <class Float>
  void fill_floats(std::span<const cell> values, arrow_column& out) {
    fill_slots<Float>(
        values, out,
        []<class Simd>(Simd, cell value, Float& slot)
            LOGWELD_INLINE { return plain_number::read<Simd>(value.unquoted(), '.').to_float(slot); },
        [](cell /*value*/, std::string_view text, Float& slot) { return any_number(text).to_float(slot); });
  }

  void fill_dates(std::span<const cell> values, arrow_column& out) {
    fill_slots<std::int32_t>(
        values, out, [](auto /*simd*/, cell /*value*/, std::int32_t& /*day*/) LOGWELD_INLINE { return false; },
        [](cell /*value*/, std::string_view text, std::int32_t& day) {
          time_parts parts;
          if (!read_date(text, parts)) return false;
          day = static_cast<std::int32_t>(std::chrono::sys_days(parts.date()).time_since_epoch().count());
          return true;
        });
  }

  void fill_times(std::span<const cell> values, arrow_column& out) {
    fill_slots<std::int64_t>(
        values, out,
        []<class Simd>(Simd, cell value, std::int64_t& millis) LOGWELD_INLINE {
          return (value.flags & cell::time_field) != 0 &&
                 plain_number::read<Simd>(value.json(), '.').to_scaled(0, 18, millis);
        },
        [this](cell value, std::string_view text, std::int64_t& millis) {
          if ((value.flags & cell::time_field) != 0)
            return std::from_chars(text.data(), text.data() + text.size(), millis).ec == std::errc{};
          if (epoch_ && any_number(text).valid()) return epoch_->read(text, millis, ignored_);
          const auto reads = [&](time_reader& reader) { return reader.read(text, millis, ignored_); };
          return value.is_string() && std::ranges::any_of(time_texts_, reads);
        });
  }

  backend backend_;
  std::optional<epoch_format> epoch_;
  std::vector<time_reader> time_texts_;
  byte_buffer unescaped_;
  std::vector<std::uint32_t> indexes_;
  std::vector<std::size_t> misfits_;
  reject ignored_;
};

}  // namespace logweld::detail
