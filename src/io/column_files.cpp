#include "logweld/io/column_files.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "io/account.hpp"
#include "io/log_plan.hpp"
#include "logweld/column_parser.hpp"
#include "logweld/schema_finder.hpp"

namespace logweld::io {

std::string infer_schema(std::span<const source> sources, const log_options& options, const std::stop_token& stop) {
  log_plan plan(options);
  log_options own = plan.options();
  schema_finder finder(own);
  if (const auto pipe = std::ranges::find_if_not(sources, &source::can_be_read_again); pipe != sources.end())
    throw option_error("schema", fmt::format("is needed, since {} can be read only once", pipe->name()));
  chunk_reader reader(sources, {.encoding = options.encoding, .stop = stop});
  for (chunk current; reader.next(current);) {
    if (plan.follow(current, reader, own)) finder.use_options(own);
    finder.add(current.lines.view());
  }
  return finder.ddl();
}

arrow_schema schema_of(const log_options& lines, const column_options& options) {
  return column_parser(log_plan(lines).options(), options).schema();
}

column_report read_columns(std::span<const source> sources, const log_options& lines, const column_options& options,
                           const column_sink& sink, std::size_t threads, const std::stop_token& stop) {
  // A chunk becomes a batch, and consumers pay for each batch.
  constexpr std::size_t chunk_size = std::size_t{2} << 20U;
  log_plan plan(lines);
  column_parser matches(plan.options(), options);
  std::mutex merging;
  const progress_handler no_progress;
  account ledger(sink.on_reject, no_progress);
  relay(sources, {lines.encoding, chunk_size, stop}).run(threads, [&](relay::runner& runner) {
    log_options own = plan.options();
    column_parser parser(own, options);
    std::string_view rest;
    const auto follow = [&](chunk& current, chunk_reader& reader) {
      if (plan.follow(current, reader, own)) parser.use_options(own);
      rest = current.lines.view();
    };
    const auto deliver = [&] {
      if (arrow_array batch = parser.take()) sink.on_batch(std::move(batch), ledger.totals());
    };
    ledger.keep(runner, {.prepare = follow,
                         .work = [&](const chunk&, const reject_handler& hold) { return parser.add(rest, hold); },
                         .deliver = deliver,
                         .is_unfinished = [&] { return !rest.empty(); }});
    const std::scoped_lock lock(merging);
    matches.merge_matches(parser);
  });
  return {ledger.totals(), matches.unmatched_columns()};
}

}  // namespace logweld::io
