// What turns rows of text into a record batch: some columns of values, and perhaps one of rejects.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/counters.hpp"
#include "logweld/detail/arrow_column.hpp"
#include "logweld/detail/field.hpp"
#include "logweld/detail/line_report.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

enum class bad_rows : std::uint8_t {
  kept,     ///< As rows of nulls, with their reject in a last column.
  left_out  ///< And reported: see start_buffer().
};

class row_converter {
 public:
  /// `zone` tags the timestamps.
  explicit row_converter(std::vector<field> columns, std::string zone = {}, bad_rows fate = bad_rows::kept,
                         std::string reject_name = "reject")
      : keeps_bad_rows_(fate == bad_rows::kept),
        width_(columns.size()),
        type_(batch_type(std::move(columns), std::move(reject_name))),
        zone_(std::move(zone)),
        batch_(type_) {}
  row_converter(const row_converter&) = delete;
  row_converter& operator=(const row_converter&) = delete;
  virtual ~row_converter() = default;

  /// Converts the first of `rows` and removes them: either one, or few enough for a window.
  virtual void add_some(std::span<const std::string_view>& rows) = 0;

  /// Is called once there are no more rows.
  virtual void check_end() {}

  virtual std::vector<std::string> unmatched_columns() const { return {}; }

  /// Counts from 0 again. `on_reject` must last while rows are added.
  void start_buffer(const reject_handler& on_reject) {
    counts_ = {};
    on_reject_ = &on_reject;
  }

  arrow_schema schema() const { return export_schema(type_, zone_); }
  const counters& counts() const { return counts_; }

  bool is_full() const { return size() != 0 && batch_.memory() >= batch_bytes; }

  /// Makes room for `count` more rows like those so far, up to a full batch. Growing by steps would copy them all.
  void expect(std::size_t count) {
    if (count != 0 && size() != 0) batch_.reserve(std::min(count / size(), batch_bytes / batch_.memory()) * 9 / 8 + 1);
  }

  /// Empty if there is no row.
  arrow_array take(bool more) { return size() == 0 ? arrow_array() : batch_.take(more); }

 protected:
  std::span<arrow_column> columns() { return std::span(batch_.children()).first(width_); }
  std::span<const field> fields() const { return std::span(type_.children).first(width_); }

  std::size_t size() const { return batch_.size(); }

  // Each row gets one of the next three, in order: a good one once columns() have its values.
  void accept(std::size_t rows) {
    add_good_rows(rows);
    counts_.add_parsed(rows);
  }

  template <class Record>
  void accept_record(const Record& record) {
    add_good_rows(1);
    counts_.add_merged(record);
  }

  void refuse_row(std::string_view row, const reject& error) {
    if (!keeps_bad_rows_) {
      reject reported = error;
      return report_line(row, reported, counts_, *on_reject_);
    }
    count_refused(error, counts_);
    batch_.grow_valid(1);
    rejects().grow_valid(1);
    rejects().children()[0].add_text(to_string(error.reason));
    *rejects().children()[1].grow_valid<std::uint64_t>(1) = error.offset;
    rejects().children()[2].add_text(error.detail);
    for (arrow_column& column : columns()) column.add_nulls(1);
  }

 private:
  /// Ending a batch here keeps Arrow's usual 32-bit offsets enough for any input.
  static constexpr std::size_t batch_bytes = std::size_t{4} << 20U;

  field batch_type(std::vector<field> columns, std::string reject_name) const {
    if (keeps_bad_rows_)
      columns.push_back(
          {std::move(reject_name), type_id::record, {{"reason"}, {"offset", type_id::int64}, {"detail"}}});
    return {.type = type_id::record, .children = std::move(columns), .nullable = false};
  }

  void add_good_rows(std::size_t rows) {
    batch_.grow_valid(rows);
    if (keeps_bad_rows_) rejects().add_nulls(rows);
  }

  arrow_column& rejects() { return batch_.children().back(); }

  bool keeps_bad_rows_;
  std::size_t width_;  ///< Without the rejects.
  field type_;
  std::string zone_;
  arrow_column batch_;
  counters counts_;
  const reject_handler* on_reject_ = nullptr;
};

}  // namespace logweld::detail
