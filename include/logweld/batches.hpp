// The one-line calls in batch form: rows of text in, Arrow out. Each throws option_error. For typed columns, see
// columns.hpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "logweld/batch_stream.hpp"
#include "logweld/card.hpp"
#include "logweld/detail/json_writer.hpp"
#include "logweld/json_merge.hpp"
#include "logweld/split.hpp"
#include "logweld/text_rows.hpp"
#include "logweld/timestamp.hpp"

namespace logweld {
namespace detail {

class json_converter final : public row_converter, json_listener {
 public:
  json_converter(const log_options& options, const backend& backend)
      : row_converter({{"json"}}), writer_(options, "", backend) {}

  void add_some(std::span<const std::string_view>& rows) override {
    writer_.write_some(rows, columns()[0].text(), *this);
  }

 private:
  void on_plain(offset_list ends) override {
    std::ranges::copy(ends, columns()[0].grow_valid<std::uint32_t>(ends.size()));
    accept(ends.size());
  }

  void on_record(const record& written) override {
    columns()[0].end_row();
    accept_record(written);
  }

  void on_refused(std::string_view line, reject& error) override { refuse_row(line, error); }

  json_writer writer_;
};

/// `Add` is called as `add(row, column)` for each row that is not null. It adds a value, or returns a reject.
template <class Add>
class each_row_converter final : public row_converter {
 public:
  each_row_converter(field column, std::string zone, Add add)
      : row_converter({std::move(column)}, std::move(zone)), add_(std::move(add)) {}

  void add_some(std::span<const std::string_view>& rows) override {
    arrow_column& column = columns()[0];
    std::size_t good = 0;
    for (std::size_t bytes = 0; !rows.empty() && bytes < line_window::size_limit; rows = rows.subspan(1)) {
      bytes += rows.front().size();
      if (const reject* const error = check(rows.front()) ? add_(rows.front(), column) : &error_) {
        accept(std::exchange(good, 0));
        refuse_row(rows.front(), *error);
      } else {
        ++good;
      }
    }
    accept(good);
  }

 private:
  bool check(std::string_view row) {
    return row.data() != nullptr ? check_line_size(row, error_) : refuse(error_, reason::blank, 0, "the row is null");
  }

  Add add_;
  reject error_;
};

/// Merges each row with the one at its place among other rows.
class merge_converter final : public row_converter {
 public:
  merge_converter(text_rows seconds, const merge_options& options)
      : row_converter({{"json"}}), seconds_(std::move(seconds)), merger_(options) {}

  void add_some(std::span<const std::string_view>& firsts) override {
    if (!has_second()) refuse_lengths();
    add_pair(firsts.front(), waiting_.front());
    firsts = firsts.subspan(1);
    waiting_ = waiting_.subspan(1);
  }

  void check_end() override {
    if (has_second()) refuse_lengths();
  }

 private:
  [[noreturn]] static void refuse_lengths() { throw std::invalid_argument("the two columns differ in length"); }

  bool has_second() { return !waiting_.empty() || !(waiting_ = seconds_.take()).empty(); }

  void add_pair(std::string_view first, std::string_view second) {
    if (first.data() == nullptr || second.data() == nullptr)
      return refuse_row(first, {.reason = reason::blank, .detail = "the row is null"});
    const auto merged = merger_.merge(first, second);
    if (!merged) return refuse_row(first, merged.error());
    columns()[0].add_text(*merged);
    accept_record(merger_);
  }

  text_rows seconds_;
  std::span<const std::string_view> waiting_;
  json_merger merger_;
};

template <class Add>
batch_stream convert_each(text_rows rows, field column, std::string zone, Add add) {
  return {std::move(rows),
          std::make_unique<each_row_converter<Add>>(std::move(column), std::move(zone), std::move(add))};
}

}  // namespace detail

/// `json string`: each line's merged object.
inline batch_stream to_json(text_rows rows, const log_options& options,
                            const detail::backend& backend = detail::default_backend()) {
  rows.check_encoding(options.encoding);
  return {std::move(rows), std::make_unique<detail::json_converter>(options, backend)};
}

/// `json string`: each pair of objects, merged. Reading it throws std::invalid_argument if the rows differ in number.
inline batch_stream to_merged(text_rows firsts, text_rows seconds, const merge_options& options = {}) {
  return {std::move(firsts), std::make_unique<detail::merge_converter>(std::move(seconds), options)};
}

/// `fields array<string>`. A row that is not UTF-8 is `bad_encoding`.
inline batch_stream to_fields(text_rows rows, const split_options& options) {
  rows.check_encoding(options.encoding);
  auto add = [cutter = splitter(options)](std::string_view row, detail::arrow_column& column) mutable -> const reject* {
    const auto fields = cutter.split_text(row);
    if (!fields) return &fields.error();
    std::size_t size = 0;
    for (const std::string_view field : *fields) size += field.size();
    column.children()[0].add_padded_texts(*fields, size);
    column.end_row();
    return nullptr;
  };
  return detail::convert_each(std::move(rows), named("fields", detail::array_of({})), {}, std::move(add));
}

/// `time timestamp`, in milliseconds and tagged with `zone`, or else UTC.
inline batch_stream to_times(text_rows rows, const time_options& options) {
  auto add = [times = time_parser(options)](std::string_view row, detail::arrow_column& column) mutable {
    const auto millis = times.parse(row);
    if (millis) *column.grow_valid<std::int64_t>(1) = *millis;
    return millis ? nullptr : &millis.error();
  };
  const std::string zone = options.zone.empty() ? "UTC" : detail::arrow_zone_name(detail::load_zone(options.zone));
  return detail::convert_each(std::move(rows), {"time", detail::type_id::timestamp}, zone, std::move(add));
}

/// `card string`.
inline batch_stream to_cards(text_rows rows, const card_options& options) {
  rows.check_encoding(options.encoding);
  auto add = [cards = card_extractor(options)](std::string_view row, detail::arrow_column& column) mutable {
    const auto card = cards.extract(row);
    if (card) column.add_text(*card);
    return card ? nullptr : &card.error();
  };
  return detail::convert_each(std::move(rows), {"card"}, {}, std::move(add));
}

}  // namespace logweld
