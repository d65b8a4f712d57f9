// Reading files of card rows, on several threads, and tables of customers. Link logweld::io.
#pragma once

#include <cstddef>
#include <span>
#include <stop_token>

#include "logweld/card_totals.hpp"
#include "logweld/counters.hpp"
#include "logweld/customer_table.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/spending_options.hpp"

namespace logweld::io {

/// The calls come one at a time, from any thread, in the order of the input. One that throws ends the job.
struct card_sink {
  source_reject_handler on_reject;
  progress_handler on_progress{};
};

/// Throws option_error for what is wrong whatever the files hold.
void check_options(const spending_options& options);

/// Adds the good rows to `totals`. Each file's first rows decide its separator, header and width. 0 `threads` means one
/// for each core, up to 8. Throws option_error, and std::runtime_error if a source cannot be read or a stop is
/// requested; `totals` then has only some of the rows.
counters total_files(std::span<const source> sources, const spending_options& options, card_totals& totals,
                     const card_sink& sink, std::size_t threads = 0, const std::stop_token& stop = {});

/// Adds each file's rows to `table`. Throws option_error and std::runtime_error.
void load_customers(std::span<const source> sources, customer_table& table, const customer_options& options = {},
                    const std::stop_token& stop = {});

}  // namespace logweld::io
