// Parsing buffers of log lines into Arrow columns that hold only the good ones.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "logweld/arrow.hpp"
#include "logweld/column_options.hpp"
#include "logweld/detail/column_converter.hpp"
#include "logweld/log_options.hpp"

namespace logweld {

/// Unlike to_columns(), it reports a bad line and leaves it out, so its batches have no column of rejects. Use one for
/// each thread.
class column_parser {
 public:
  /// The schema is not inferred: an empty one has no columns. Throws option_error.
  column_parser(const log_options& lines, const column_options& options,
                const detail::backend& backend = detail::default_backend())
      : converter_(lines, options, detail::bad_rows::left_out, backend) {}

  arrow_schema schema() const { return converter_.schema(); }

  /// For the lines that follow, as of another file. Only how fields are cut may differ. Throws option_error.
  void use_options(const log_options& lines) { converter_.use_options(lines); }

  /// Removes lines from `lines` until there are none or the batch is full, and calls `on_reject` for each bad one.
  counters add(std::string_view& lines, const reject_handler& on_reject) {
    converter_.start_buffer(on_reject);
    while (!lines.empty() && !converter_.is_full()) converter_.add_lines(lines);
    return converter_.counts();
  }

  /// The rows that were added since the last batch. Empty if there are none.
  arrow_array take() { return converter_.take(true); }

  /// As in batch_stream.
  std::vector<std::string> unmatched_columns() const { return converter_.unmatched_columns(); }

  /// Counts as matched what `other`, which has the same schema, has matched.
  void merge_matches(const column_parser& other) { converter_.merge_matches(other.converter_); }

 private:
  detail::column_converter converter_;
};

}  // namespace logweld
