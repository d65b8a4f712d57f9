#include "logweld/io/card_files.hpp"

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "io/account.hpp"
#include "logweld/first_rows.hpp"
#include "logweld/spending.hpp"

namespace logweld::io {
namespace {

/// What the threads share.
struct card_job {
  const spending_options given;
  card_totals& totals;
  bool has_one_thread;
  std::mutex merging{};
  std::shared_ptr<const spending_options> latest_file{};
};

/// One thread's part.
class card_worker {
 public:
  explicit card_worker(card_job& job) : job_(job), own_(job.totals.scale()) {}

  void follow_file(const chunk& current, chunk_reader& /*reader*/) {
    try {
      if (current.starts) {
        job_.latest_file = std::make_shared<spending_options>(resolve_first_rows(job_.given, current.lines.view()));
      }
    } catch (const option_error& error) {
      throw option_error(error, current.from->name());
    }
    if (std::exchange(file_, job_.latest_file) != job_.latest_file) parser_.reset();
  }

  counters add(const chunk& current, const reject_handler& on_reject) {
    // Keeping every card once for each thread would multiply the memory.
    constexpr std::size_t most_own_cards = 100'000;
    if (own_.size() > most_own_cards) hand_over();
    if (!parser_) parser_.emplace(*file_);
    return parser_->add(current.lines.view(), job_.has_one_thread ? job_.totals : own_, on_reject,
                        {.starts = current.starts, .ends = current.ends});
  }

  void hand_over() {
    const std::scoped_lock lock(job_.merging);
    job_.totals.merge(std::exchange(own_, card_totals(own_.scale())));
  }

 private:
  card_job& job_;
  std::shared_ptr<const spending_options> file_;
  std::optional<spending_parser> parser_;
  card_totals own_;
};

void load_tables(std::span<const source> sources, customer_table& table, customer_options options,
                 const std::stop_token& stop) {
  const std::string encoding = options.own_encoding();
  chunk_reader reader(sources, {.encoding = encoding, .stop = stop}, {.first = detail::deciding_rows});
  if (encoding_as_read(encoding) != encoding) options.customers_encoding = encoding_as_read(encoding);
  std::optional<customer_table::loader> loader;
  for (chunk current; reader.next(current);) {
    try {
      if (current.starts || !loader) loader.emplace(table, current.lines.view(), options);
      const std::size_t cards_before = table.size();
      loader->add(current.lines.view());
      if (current.starts) {
        // Room for the file's cards if the rest of it is like this chunk, and a little to spare.
        const std::uint64_t chunks = current.from->size.value_or(0) / current.lines.size();
        table.reserve(cards_before + (table.size() - cards_before) * (chunks + chunks / 16));
      }
    } catch (const option_error& error) {
      throw option_error(error, current.from->name());
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("the customers in {}: {}", current.from->name(), error.what()));
    }
  }
}

}  // namespace

void check_options(const spending_options& options) { resolve_first_rows(as_read(options), {}); }

counters total_files(std::span<const source> sources, const spending_options& options, card_totals& totals,
                     const card_sink& sink, std::size_t threads, const std::stop_token& stop) {
  check_options(options);
  card_job job{.given = as_read(options), .totals = totals, .has_one_thread = relay::count_threads(threads) == 1};
  account lines(sink.on_reject, sink.on_progress);
  const file_edges edges{.first = options.skip + first_lines_needed + options.skip_footer, .last = options.skip_footer};
  relay(sources, {.encoding = options.encoding, .stop = stop}, edges).run(threads, [&](relay::runner& runner) {
    card_worker worker(job);
    lines.keep(runner, {.prepare = std::bind_front(&card_worker::follow_file, &worker),
                        .work = std::bind_front(&card_worker::add, &worker)});
    worker.hand_over();
  });
  return lines.totals();
}

void load_customers(std::span<const source> sources, customer_table& table, const customer_options& options,
                    const std::stop_token& stop) {
  try {
    load_tables(sources, table, options, stop);
  } catch (const option_error& error) {
    throw option_error(detail::for_customers(error.what()));
  }
}

}  // namespace logweld::io
