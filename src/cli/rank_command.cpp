#include "cli/rank_command.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>

#include "cli/flags.hpp"
#include "cli/job.hpp"
#include "cli/ranking_text.hpp"
#include "cli/store_commands.hpp"
#include "logweld/io/card_files.hpp"

namespace logweld::cli {
namespace {

constexpr const char* rank_examples = R"(Examples:
  logweld rank cards/ --amount 9 --customers customers.csv --top 10
  logweld rank export.csv --card 'Card number' --amount Amount --where Currency=EUR --decimal-mark ,
  logweld rank cards/2018-05-29/ --amount 9 --redis redis://localhost --batch 2018-05-29 \
      --hbase http://localhost:8080 --hbase-table cards --hbase-column f1:customer

Exit status: 0 if every row is accounted for, 1 for too many bad rows or no good one, 2 for an error. With --redis,
--max-rejects defaults to 0, and on exit 1 nothing is committed.)";

struct rank_options {
  job_options job;
  spending_options rows;
  std::vector<std::string> customer_files;
  std::size_t top = ranking::all;
  rank_stores stores;
};

std::vector<io::source> find_customer_files(const rank_options& options) {
  if (options.customer_files.empty()) return {};
  const auto has_standard_input = [](const auto& paths) { return paths.empty() || std::ranges::contains(paths, "-"); };
  if (has_standard_input(options.customer_files) && has_standard_input(options.job.inputs)) {
    throw std::runtime_error("the rows and --customers cannot both come from standard input");
  }
  return io::find_sources(options.customer_files);
}

/// At most one of the two is there.
struct customers {
  std::optional<customer_table> table;
  std::unique_ptr<customer_source> source;
};

customers open_customers(const rank_options& options, std::span<const io::source> files) {
  customers opened{.table = std::nullopt, .source = options.stores.open_hbase()};
  if (!files.empty()) io::load_customers(files, opened.table.emplace(), customer_options::of(options.rows));
  return opened;
}

/// The customers and the cards are freed on return, before the ranking is sorted.
ranking read_ranking(const rank_options& options, customers known, job& work, counters& counts) {
  card_totals cards(options.rows.total_scale());
  const io::card_sink sink{.on_reject = std::bind_front(&reject_log::add, &work.rejects()),
                           .on_progress = std::bind_front(&job::advance, &work)};
  counts = io::total_files(work.sources(), options.rows, cards, sink, options.job.threads);
  if (!known.table && !known.source) return ranking::of_cards(cards);

  ranking ranked(cards.scale());
  const card_totals unknown = known.table ? ranked.add(cards, *known.table) : ranked.add(cards, *known.source);
  reject_unknown_cards(unknown, counts, std::bind_front(&reject_log::add_unknown, &work.rejects()));
  return ranked;
}

int rank(rank_options& options) {
  // What can fail at once does so before an output is touched or a row is read.
  io::check_options(options.rows);
  const std::vector<io::source> customer_files = find_customer_files(options);
  const auto commit = options.stores.open_redis(options.rows.total_scale());
  customers known = open_customers(options, customer_files);
  if (commit && !options.job.max_rejects) options.job.max_rejects = reject_limit::none();
  job work(options.job, customer_files);

  counters counts;
  const ranking ranked = read_ranking(options, std::move(known), work, counts);
  const std::vector<customer_total> best = ranked.top(options.top);
  // The commit comes before the output, whose reader may close the pipe early.
  const bool succeeded = work.close_rejects(counts);
  if (commit && succeeded) commit(ranked);
  write_ranking(best, ranked.scale(), work.writes_to_terminal(),
                std::bind_front(&io::output_file::write, &work.results()));
  const int status = work.finish(counts);
  if (commit && !succeeded) say("nothing was committed to Redis");
  return status;
}

}  // namespace

void add_rank_command(CLI::App& program, int& status) {
  const auto options = std::make_shared<rank_options>();
  CLI::App& command =
      *program.add_subcommand("rank", "Add up card rows exactly, and rank the customers by their totals");
  add_job_flags(command, options->job);
  add_top_flag(command, options->top, "Print only this many customers. Redis still gets them all");
  CLI::Option* const customers = command.add_option(
      "--customers", options->customer_files,
      wrapped(
          "A table of two columns, card and customer, or a folder of them. With no customers, the cards are ranked"));
  customers->type_name("FILE")->allow_extra_args(false);
  add_table_flags(command, options->rows);
  options->stores = add_store_flags(command);
  customers->excludes("--hbase");
  command.footer(rank_examples)->callback([options, &command, &status] {
    if (command.count("--redis") != 0 && command.count("--customers") + command.count("--hbase") == 0) {
      throw std::runtime_error("--redis needs --customers or --hbase, since card numbers are never stored");
    }
    status = rank(*options);
  });
}

}  // namespace logweld::cli
