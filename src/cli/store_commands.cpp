#include "cli/store_commands.hpp"

#include <string>

#include "cli/flags.hpp"
#include "cli/ranking_text.hpp"
#include "logweld/stores/hbase.hpp"
#include "logweld/stores/redis.hpp"

namespace logweld::cli {
namespace {

/// The other flags of a store mean nothing without its URL, and a run that ignored them would seem to have used it.
void require_url(CLI::App& command, const std::string& flag) {
  CLI::Option* const url = command.get_option(flag);
  const auto is_beside_url = [&](const CLI::Option* each) {
    return each != url && each->get_group() == url->get_group();
  };
  for (CLI::Option* each : command.get_options(is_beside_url)) each->needs(url);
}

void commit(stores::redis_ranking& stored, const ranking& totals, const std::string& batch) {
  if (stored.commit(totals, batch)) {
    say(fmt::format("committed the batch {:?}: {} customer{}", batch, totals.size(), totals.size() == 1 ? "" : "s"));
  } else {
    say(fmt::format("the batch {:?} was already committed with these totals, and counts once", batch));
  }
}

int top(const stores::redis_options& options, std::size_t count) {
  const stores::standings found = stores::redis_ranking(options).top(count);
  const io::destination where("standard output", "-");
  atomic_output output(where);
  write_ranking(found.best.top(), found.best.scale(), where.is_terminal(),
                std::bind_front(&io::output_file::write, &output.file()));
  output.commit();
  if (found.best.size() == 0 && count != 0) say(fmt::format("the key {:?} has no customers", options.key));
  for (const std::string& batch : found.draining) {
    say(fmt::format("the batch {:?} is still draining, so these totals are partial; logweld recover finishes it",
                    batch));
  }
  return found.draining.empty() ? exit_success : exit_incomplete;
}

int recover(const stores::redis_options& options) {
  const std::vector<std::string> finished = stores::redis_ranking(options).recover();
  for (const std::string& batch : finished) say(fmt::format("finished the batch {:?}", batch));
  if (finished.empty()) say("no batch is draining");
  return exit_success;
}

}  // namespace

rank_stores add_store_flags(CLI::App& command) {
  const auto hbase = std::make_shared<stores::hbase_options>();
  add_table_flags(command, *hbase, "HBase");
  require_url(command, "--hbase");

  const auto redis = std::make_shared<stores::redis_options>();
  const auto batch = std::make_shared<std::string>();
  add_table_flags(command, *redis, "Redis");
  command
      .add_option("--batch", *batch,
                  wrapped("Names these rows, such as by their date. A batch counts once, however often it is run"))
      ->type_name("ID")
      ->group("Redis");
  require_url(command, "--redis");

  const auto open_hbase = [hbase, &command]() -> std::unique_ptr<customer_source> {
    return command.count("--hbase") != 0 ? std::make_unique<stores::hbase_customers>(*hbase) : nullptr;
  };
  const auto open_redis = [redis, batch, &command](std::size_t scale) -> std::function<void(const ranking&)> {
    if (command.count("--redis") == 0) return nullptr;
    stores::check_batch(*batch);
    const auto stored = std::make_shared<stores::redis_ranking>(*redis);
    stored->check(scale);
    return [stored, batch](const ranking& totals) { commit(*stored, totals, *batch); };
  };
  return {open_hbase, open_redis};
}

void add_redis_commands(CLI::App& program, int& status) {
  const auto options = std::make_shared<stores::redis_options>();
  const auto add = [&](const std::string& name, const std::string& help) {
    CLI::App* const command = program.add_subcommand(name, help);
    add_table_flags(*command, *options, "Redis");
    command->get_option("--redis")->required();
    return command;
  };

  const auto count = std::make_shared<std::size_t>(10);
  CLI::App* const top_command = add("top", "Print the first customers of a ranking in Redis");
  add_top_flag(*top_command, *count, "Print this many customers. Default: 10");
  top_command->footer("Exit status: 0, 1 if a batch is still draining and the totals are partial, or 2 for an error.");
  top_command->callback([options, count, &status] { status = top(*options, *count); });

  add("recover", "Finish the batches that a stopped run left partly added to a ranking in Redis")
      ->callback([options, &status] { status = recover(*options); });
}

}  // namespace logweld::cli
