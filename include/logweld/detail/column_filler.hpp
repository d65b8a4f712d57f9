// From JSON values to a column of any type. An array, a map or a struct cuts its values up and passes the parts on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/detail/arrow_column.hpp"
#include "logweld/detail/cell_table.hpp"
#include "logweld/detail/ddl.hpp"
#include "logweld/detail/json_walk.hpp"
#include "logweld/detail/member_picker.hpp"
#include "logweld/detail/scalar_filler.hpp"

namespace logweld::detail {

class column_filler;

/// A value that its column cannot hold.
struct misfit {
  std::size_t row;
  const column_filler* column;
  cell value;
};

/// What all the columns of a batch share.
struct fill_context {
  backend simd;
  scalar_filler scalars;
  std::vector<misfit> misfits{};
};

// Recursion is at most max_type_depth levels deep.
class column_filler {
 public:
  /// `type` outlives this. `path` names it in messages.
  column_filler(const field& type, std::string path) : type_(&type), path_(std::move(path)) {
    if (type.type == type_id::record) {
      table_.emplace(type.children);
      for (const field& member : type.children) parts_.emplace_back(member, fmt::format("{}.{}", path_, member.name));
    } else if (!type.children.empty()) {
      parts_.emplace_back(type.type == type_id::map ? type.children[0].children[1] : type.children[0], path_);
    }
  }

  /// Appends a row for each value. One that does not fit, in any part, is added to the misfits under its index, and its
  /// row means nothing.
  void fill(std::span<const cell> values, arrow_column& out, fill_context& context) {
    matched_ = matched_ || std::ranges::any_of(values, [](const cell& each) { return each.flags != 0; });
    if (table_) return fill_structs(values, *table_, out, context);
    if (!parts_.empty()) return fill_lists(values, out, context);
    for (const std::size_t i : context.scalars.fill(*type_, values, out))
      context.misfits.push_back({i, this, values[i]});
  }

  void list_unmatched(std::vector<std::string>& paths) const {
    if (!matched_) return paths.push_back(path_);
    for (const column_filler& part : parts_) {
      // An array that was always empty has no misspelt name.
      if (table_ || part.matched_) part.list_unmatched(paths);
    }
  }

  /// For a column of timestamps or of 64-bit integers.
  void fill_millis(std::span<const std::int64_t> millis, arrow_column& out) {
    matched_ = true;
    std::ranges::copy(millis, out.grow_valid<std::int64_t>(millis.size()));
  }

  void merge_matches(const column_filler& other) {
    matched_ |= other.matched_;
    for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i].merge_matches(other.parts_[i]);
  }

  void explain(cell value, reject& error) const {
    const std::string shown =
        value.is_string() ? fmt::format("{:?}", excerpt(value.unquoted())) : escaped(excerpt(value.json()));
    refuse(error, reason::bad_type, 0, "{:?} has {}, which does not fit {}; {}", excerpt(path_, 80), shown,
           parts_.empty() ? ddl_type(*type_) : std::string(facts_of(type_->type).ddl), advice());
  }

 private:
  std::string_view advice() const {
    if (type_->type == type_id::timestamp) {
      return "that takes text like 2018-05-29 17:03:20 or in `time_format`, and a number if `epoch_unit` says what it "
             "counts";
    }
    if (type_->type == type_id::date) return "that takes text like 2018-05-29, and `day` adds a time field's date";
    return "change its type in `schema`, where string takes any value";
  }

  /// Whether the value has parts. If not, it is null or a misfit.
  bool opens_with(char bracket, std::size_t i, cell value, fill_context& context) const {
    if (*value.data != bracket && !value.is_null()) context.misfits.push_back({i, this, value});
    return *value.data == bracket;
  }

  void fill_structs(std::span<const cell> values, cell_table& table, arrow_column& out, fill_context& context) {
    table.reset(values.size());
    bool* const valid = out.grow<char>(values.size()).valid;
    context.simd.run([&]<class Simd>(Simd) LOGWELD_INLINE {
      for (std::size_t i = 0; i < values.size(); ++i) {
        valid[i] = opens_with('{', i, values[i], context);
        if (!valid[i]) continue;
        json_walk<Simd>::for_each_member(values[i].json(), [&](auto key, auto value) LOGWELD_INLINE {
          table.putter(table.names().find_key(key))(i, cell::of(value));
        });
      }
    });
    for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i].fill(table.column(i), out.children()[i], context);
  }

  void fill_lists(std::span<const cell> values, arrow_column& out, fill_context& context) {
    const bool is_map = type_->type == type_id::map;
    arrow_column& child = out.children()[0];
    const std::size_t before = child.size();
    const arrow_column::new_rows<std::uint32_t> rows = out.grow<std::uint32_t>(values.size());
    items_.clear();
    context.simd.run([&]<class Simd>(Simd) LOGWELD_INLINE {
      for (std::size_t i = 0; i < values.size(); ++i) {
        rows.valid[i] = opens_with(is_map ? '{' : '[', i, values[i], context);
        if (rows.valid[i] && is_map) {
          add_entries<Simd>(values[i].json(), child);
        } else if (rows.valid[i]) {
          json_walk<Simd>::for_each_element(values[i].json(), [&](auto item) { items_.push_back(cell::of(item)); });
        }
        rows.slots[i] = static_cast<std::uint32_t>(before + items_.size());
      }
    });

    const std::size_t earlier_misfits = context.misfits.size();
    parts_[0].fill(items_, is_map ? child.children()[1] : child, context);
    for (misfit& each : std::span(context.misfits).subspan(earlier_misfits)) {
      const std::uint32_t* const end = std::upper_bound(rows.slots, rows.slots + values.size(), before + each.row);
      each.row = static_cast<std::size_t>(end - rows.slots);
    }
  }

  template <class Simd>
  LOGWELD_INLINE void add_entries(std::string_view object, arrow_column& entries) {
    key_quotes_.clear();
    json_walk<Simd>::for_each_member(object, [&](std::string_view key, auto /*value*/) {
      key_quotes_.push_back(static_cast<std::uint32_t>(key.data() - 1 - object.data()));
      key_quotes_.push_back(static_cast<std::uint32_t>(key.data() + key.size() - object.data()));
    });
    add_distinct_entries(object, entries);
  }

  /// Of a key's values the last stays, as at the top level.
  LOGWELD_NOINLINE void add_distinct_entries(std::string_view text, arrow_column& entries) {
    const json_object object{text, key_quotes_, unescaper_.unescape({text.data(), key_quotes_})};
    reject never;
    picker_.pick(key_list{}, object.names, never);
    for (std::size_t i = 0; i < object.size(); ++i) {
      if (!picker_.stays(i)) continue;
      entries.grow_valid(1);
      entries.children()[0].add_text(object.names[i]);
      items_.push_back(cell::of(object.value(i)));
    }
  }

  const field* type_;
  std::string path_;
  bool matched_ = false;
  std::vector<column_filler> parts_;
  std::optional<cell_table> table_;  ///< A struct's members.
  std::vector<cell> items_;          ///< An array's elements, or a map's values.
  // A map's keys.
  std::vector<std::uint32_t> key_quotes_;
  key_unescaper unescaper_;
  member_picker picker_{conflict_policy::payload};
};

}  // namespace logweld::detail
