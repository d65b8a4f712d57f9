// Parsing log lines straight into typed Arrow columns.
#pragma once

#include <memory>
#include <utility>

#include "logweld/batch_stream.hpp"
#include "logweld/column_options.hpp"
#include "logweld/detail/column_converter.hpp"
#include "logweld/log_options.hpp"
#include "logweld/schema_finder.hpp"
#include "logweld/text_rows.hpp"

namespace logweld {

/// A line is good or bad as it is for JSON, but is also `bad_type` if a value does not fit its column exactly. Throws
/// option_error.
///
///   auto batches = logweld::to_columns(logweld::text_rows(lines), {.zone = "UTC"}, {.schema = "user_id string"});
///   while (logweld::arrow_array batch = batches.next()) use(*batch);
inline batch_stream to_columns(text_rows rows, const log_options& lines, column_options options = {},
                               const detail::backend& backend = detail::default_backend()) {
  rows.check_encoding(lines.encoding);
  if (options.schema.empty()) options.schema = infer_schema(rows, lines);
  return {std::move(rows), std::make_unique<detail::column_converter>(lines, options, detail::bad_rows::kept, backend)};
}

}  // namespace logweld
