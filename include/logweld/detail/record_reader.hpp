// From a log line to a record. This is the general path: it takes any line, and gives each reject.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "logweld/detail/day_namer.hpp"
#include "logweld/detail/field_cutter.hpp"
#include "logweld/detail/layout.hpp"
#include "logweld/detail/lines.hpp"
#include "logweld/detail/record.hpp"
#include "logweld/detail/separator_vote.hpp"
#include "logweld/detail/time_reader.hpp"
#include "logweld/log_options.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

class record_reader {
 public:
  /// Throws option_error.
  record_reader(const log_options& options, const backend& backend)
      : layout_(parse_layout(options.layout)),
        cutter_({std::string(options.separator_or_default()), options.trim, options.escape, options.quote,
                 layout_.size(), layout_.back().type == field_type::json},
                backend),
        times_(options.time_format, options.zone, options.date, backend.fast_paths),
        record_(options.on_conflict, options.strict, backend) {
    check_line_separator(cutter_.separator());
    for (const layout_field& field : layout_) {
      if (field.is_member()) record_.add_member(field.name, field.type);
    }
    record_.has_payload = layout_.back().type == field_type::json;
    const bool has_time = first_time_field() != layout_.size();
    if (has_time) times_.require_options();
    if (!options.day.empty()) add_day(options, has_time);
  }

  /// `line` has no ending. It is copied, so current() does not point into it.
  bool read(std::string_view line, reject& error) {
    // A line past the limit is refused before its text is used.
    if (without_debris(line).size() <= max_line_size) line = padded_.assign(line);
    std::string_view& payload = payload_text_;
    if (!read_header(line, payload, error)) return false;
    if (!record_.has_payload) return true;
    if (!record_.payload.read(payload, error)) return place(payload, error);
    return !record_.payload.keys_may_clash() ||
           record_.picker.pick(record_.names, record_.payload.object().names, error) || place(payload, error);
  }

  /// Reads all of a padded line but its payload, which it finds.
  bool read_header(std::string_view line, std::string_view& payload, reject& error) {
    const std::string_view text = without_debris(line);
    debris_size_ = line.size() - text.size();
    if (!cut(text, error)) {
      error.offset += debris_size_;
      return false;
    }
    const std::span<const std::string_view> fields = cutter_.fields();
    record_.picker.keep_all();
    record_.first_time.reset();
    auto member = record_.header.begin();
    for (std::size_t i = 0; i < fields.size(); ++i) {
      std::int64_t millis = 0;
      if (!read_field(layout_[i].type, fields[i], millis, error)) return place(fields[i], error);
      if (layout_[i].type == field_type::time && !record_.first_time) record_.first_time = millis;
      if (layout_[i].is_member()) (member++)->set(fields[i], millis);
    }
    if (days_) member->set(days_->name(record_.first_time.value_or(0)), 0);
    payload = record_.has_payload ? fields.back() : std::string_view();
    return true;
  }

  const std::vector<layout_field>& layout() const { return layout_; }
  /// That of the last read(), as it was written. Padded.
  std::string_view payload_text() const { return payload_text_; }
  const record& current() const { return record_; }

  /// Its index in the layout, or else the number of fields.
  std::size_t first_time_field() const {
    return static_cast<std::size_t>(std::ranges::find(layout_, field_type::time, &layout_field::type) -
                                    layout_.begin());
  }

  time_reader& times() { return times_; }

  /// Null unless the last header member is a `day`.
  day_namer* days() { return days_ ? &*days_ : nullptr; }

 private:
  void add_day(const log_options& options, bool has_time) {
    if (!has_time) throw option_error("day", "needs a time field in `layout`");
    if (options.zone.empty()) throw option_error("zone", "is needed for `day`, since a time's date depends on it");
    if (!is_utf8(options.day)) throw option_error("day", "must be UTF-8");
    if (has_member(layout_, options.day)) throw option_error("day", "must differ from the names in `layout`");
    days_.emplace(load_zone(options.zone));
    record_.add_member(options.day, field_type::string);
  }

  /// Checks one field's text against its type, and gives a time's value.
  LOGWELD_INLINE bool read_field(field_type type, std::string_view text, std::int64_t& millis, reject& error) {
    if (type == field_type::time) return times_.read(text, millis, error);
    return type != field_type::number || check_number(text, error);
  }

  bool cut(std::string_view line, reject& error) {
    if (!check_line_size(line, error)) return false;
    if (is_blank(line)) return refuse(error, reason::blank, 0, "the line is blank");
    const bool is_cut = cutter_.cut(line, error);
    // Bad UTF-8 is the first reason, if there are two.
    if (!(is_cut && cutter_.has_ascii_fields(line)) && !check_utf8(line, error)) return false;
    if (!is_cut) return false;
    return cutter_.fields().size() == layout_.size() || refuse_short(line, error);
  }

  /// Moves a reject's offset from its field to its line.
  bool place(std::string_view field, reject& error) const {
    error.offset += debris_size_ + cutter_.offset_of(field);
    if (field.starts_with('"')) error.detail += R"(; if fields are in quotes, as spreadsheets save them, set `quote`)";
    return false;
  }

  LOGWELD_NOINLINE static bool check_number(std::string_view text, reject& error) {
    return is_json_number(text) ||
           refuse(error, reason::bad_number, 0, "{:?} is not a JSON number; a string field in `layout` takes any text",
                  excerpt(text));
  }

  LOGWELD_COLD bool refuse_short(std::string_view line, reject& error) const {
    if (cutter_.fields().size() == 1) {
      const std::string_view header = excerpt(line.substr(0, line.find('{')), 200);
      if (const std::string_view other = commonest_separator(header); header.contains(other)) {
        return refuse(error, reason::missing_field, line.size(),
                      "the line has no {:?}, but has {:?}; if that is its separator, set `separator`",
                      cutter_.separator(), other);
      }
      return refuse(error, reason::missing_field, line.size(),
                    "the line has no {:?}, and `layout` has {} fields; if it has another separator, set `separator`",
                    cutter_.separator(), layout_.size());
    }
    return refuse(error, reason::missing_field, line.size(),
                  "the line has {} fields, and `layout` has {}; it ends before {:?}", cutter_.fields().size(),
                  layout_.size(), layout_[cutter_.fields().size()].name);
  }

  std::vector<layout_field> layout_;
  field_cutter cutter_;
  time_reader times_;
  std::optional<day_namer> days_;
  record record_;
  byte_buffer padded_;
  std::string_view payload_text_;
  std::size_t debris_size_ = 0;
};

}  // namespace logweld::detail
