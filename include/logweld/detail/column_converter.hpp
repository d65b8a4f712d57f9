// From log lines to typed columns: a window's members are sorted into a table, which is converted a column at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/column_options.hpp"
#include "logweld/detail/column_filler.hpp"
#include "logweld/detail/ddl.hpp"
#include "logweld/detail/row_converter.hpp"
#include "logweld/detail/window_parser.hpp"

namespace logweld::detail {

class column_converter final : public row_converter {
 public:
  /// Throws option_error.
  column_converter(const log_options& lines, const column_options& options, bad_rows fate, const backend& backend)
      : column_converter(options.schema.empty() ? std::vector<field>() : ddl_reader::read(options.schema), lines,
                         options, fate, backend) {}

  void add_some(std::span<const std::string_view>& rows) override {
    window_.read(rows, [&] { add_window(); });
  }

  /// The same for a buffer.
  void add_lines(std::string_view& lines) {
    window_.read(lines, [&] { add_window(); });
  }

  void use_options(const log_options& lines) { window_ = {lines, context_.simd, true}; }

  void merge_matches(const column_converter& other) {
    for (std::size_t i = 0; i < fillers_.size(); ++i) fillers_[i].merge_matches(other.fillers_[i]);
  }

  std::vector<std::string> unmatched_columns() const override {
    std::vector<std::string> paths;
    for (const column_filler& filler : fillers_) filler.list_unmatched(paths);
    return paths;
  }

 private:
  static constexpr std::size_t no_column = SIZE_MAX;

  struct header_column {
    name_matcher::match name;
    std::uint32_t flags;
  };

  column_converter(const std::vector<field>& columns, const log_options& lines, const column_options& options,
                   bad_rows fate, const backend& backend)
      : row_converter(columns, zone_for(columns, lines), fate,
                      fate == bad_rows::kept ? checked_reject_name(columns, options.reject_column) : ""),
        window_(lines, backend, true),
        context_{backend, {lines, options.epoch_unit, backend}},
        table_(columns) {
    for (const field& column : fields()) fillers_.emplace_back(column, column.name);
    for (const header_member& member : window_.reader().current().header)
      header_.push_back({table_.names().find_key(member.key()), flags_of(member.type == field_type::time)});
    find_time_column();
  }

  /// The column that just holds the first time member on a plain line, which saves writing its digits to read them
  /// back.
  void find_time_column() {
    const auto member = std::ranges::find(header_, cell::time_field, &header_column::flags);
    if (member == header_.end() || member->name.other_case || member->name.column == fields().size()) return;
    const type_id type = fields()[member->name.column].type;
    if (type != type_id::int64 && type != type_id::timestamp) return;
    time_column_ = member->name.column;
    time_member_ = static_cast<std::size_t>(member - header_.begin());
  }

  static std::uint32_t flags_of(bool is_time) { return is_time ? cell::time_field : 0U; }

  static bool has_timestamp(const std::vector<field>& columns) {
    return std::ranges::any_of(
        columns, [](const field& each) { return each.type == type_id::timestamp || has_timestamp(each.children); });
  }

  static std::string zone_for(const std::vector<field>& columns, const log_options& lines) {
    if (!has_timestamp(columns)) return {};
    if (lines.zone.empty())
      throw option_error("zone", "is needed for a timestamp column, such as Asia/Shanghai or UTC");
    return arrow_zone_name(load_zone(lines.zone));
  }

  static std::string checked_reject_name(const std::vector<field>& columns, const std::string& name) {
    check_name_text("reject_column", name);
    if (std::ranges::any_of(columns, [&](const field& each) { return equals_ignoring_case(each.name, name); })) {
      throw option_error("reject_column", fmt::format("needs another name, since {:?} is a column", excerpt(name)));
    }
    return name;
  }

  void add_window() {
    table_.reset(window_.size());
    context_.simd.run([&](auto /*simd*/) LOGWELD_INLINE { sort_members(); });
    window_.for_each_run([&](line_run run) { convert(run, time_column_, [&](std::size_t good) { accept(good); }); },
                         [&](std::size_t row, std::string_view line) { add_line(row, line); });
  }

  LOGWELD_INLINE void sort_members() {
    window_.for_each_run([&](line_run run) LOGWELD_INLINE { sort_headers(run); }, [](auto... /*line*/) {});
    window_.for_each_member([&](std::string_view key) LOGWELD_INLINE {
      return [put = table_.putter(table_.names().find_key(key))](std::size_t row, std::string_view value)
                 LOGWELD_INLINE { put(row, cell::of(value)); };
    });
  }

  LOGWELD_INLINE void sort_headers(line_run run) {
    for (std::size_t member = 0; member < header_.size(); ++member) {
      const auto [name, flags] = header_[member];
      if (member == time_member_ || name.column == fields().size()) continue;
      const auto put = table_.putter(name);
      for (std::size_t row = run.first; row < run.last; ++row)
        put(row, cell::of(window_.headers().json(member, row), flags));
    }
  }

  void add_line(std::size_t row, std::string_view line) {
    if (!window_.read_general(line, error_)) return refuse_row(line, error_);
    const record& record = window_.reader().current();
    table_.clear_row(row);
    record.for_each_member(merged_, [&](std::string_view key, std::string_view value, bool is_time) {
      table_.putter(table_.names().find_key(key))(row, cell::of(value, flags_of(is_time)));
    });
    convert({row, row + 1}, no_column, [&](std::size_t good) {
      if (good != 0) accept_record(record);
    });
  }

  /// `count_good(n)` is told of each run of good rows.
  template <class CountGood>
  void convert(line_run run, std::size_t time_column, const CountGood& count_good) {
    const std::size_t size_before = size();
    fill(run, time_column);
    if (context_.misfits.empty()) return count_good(run.size());

    // The run is written again without its bad rows, so that they leave nothing behind.
    std::vector<misfit> misfits = std::exchange(context_.misfits, {});
    std::ranges::stable_sort(misfits, {}, &misfit::row);
    misfits.erase(std::ranges::unique(misfits, {}, &misfit::row).begin(), misfits.end());
    for (arrow_column& column : columns()) column.truncate(size_before);
    std::size_t next = run.first;
    const auto add_good_until = [&](std::size_t end) {
      if (end != next) fill({next, end}, time_column);
      count_good(end - next);
      next = end + 1;
    };
    for (const misfit& each : misfits) {
      add_good_until(run.first + each.row);
      each.column->explain(each.value, error_);
      refuse_row(window_.line(run.first + each.row), error_);
    }
    add_good_until(run.last);
  }

  void fill(line_run run, std::size_t time_column) {
    for (std::size_t i = 0; i < fillers_.size(); ++i) {
      if (i == time_column) {
        fillers_[i].fill_millis(
            std::span(window_.headers().columns()[time_member_].millis).subspan(run.first, run.size()), columns()[i]);
      } else {
        fillers_[i].fill(table_.column(i).subspan(run.first, run.size()), columns()[i], context_);
      }
    }
  }

  window_parser window_;
  fill_context context_;
  cell_table table_;
  std::vector<column_filler> fillers_;
  std::vector<header_column> header_;
  std::size_t time_column_ = no_column, time_member_ = no_column;
  byte_buffer merged_;
  reject error_;
};

}  // namespace logweld::detail
