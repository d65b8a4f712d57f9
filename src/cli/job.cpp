#include "cli/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

namespace logweld::cli {
namespace {

std::optional<std::uint64_t> total_size(std::span<const io::source> sources) {
  std::uint64_t total = 0;
  for (const io::source& each : sources) {
    if (!each.size) return std::nullopt;
    total += *each.size;
  }
  return total;
}

std::vector<std::pair<std::string_view, std::uint64_t>> by_name(const counters& counts) {
  return {{"lines", counts.lines},        {"parsed", counts.parsed},     {"blank", counts.blank},
          {"skipped", counts.skipped},    {"rejected", counts.rejected}, {"repaired", counts.repaired},
          {"conflicts", counts.conflicts}};
}

std::string to_json(const counters& counts) {
  std::string text;
  for (const auto& [name, count] : by_name(counts))
    text += fmt::format(R"({}"{}":{})", text.empty() ? '{' : ',', name, count);
  return text + '}';
}

void report_to_hadoop(const counters& counts, const reject_log& rejects) {
  auto all = by_name(counts);
  for (const auto& [why, count] : rejects.by_reason()) all.emplace_back(to_string(why), count);
  std::string text;
  for (const auto& [name, count] : all) text += fmt::format("reporter:counter:logweld,{},{}\n", name, count);
  io::file::standard(STDERR_FILENO).write(text);
}

std::string summary(const counters& counts, const reject_log& rejects) {
  std::string text = fmt::format("{} line{}: {} parsed", counts.lines, counts.lines == 1 ? "" : "s", counts.parsed);
  std::vector<std::string> notes;
  if (counts.repaired != 0) notes.push_back(fmt::format("{} repaired", counts.repaired));
  if (counts.conflicts != 0) notes.push_back(fmt::format("{} with a key conflict", counts.conflicts));
  if (!notes.empty()) text += fmt::format(" ({})", fmt::join(notes, ", "));
  if (counts.blank != 0) text += fmt::format(", {} blank", counts.blank);
  if (counts.skipped != 0) text += fmt::format(", {} skipped", counts.skipped);
  if (counts.rejected != 0) text += fmt::format(", {} rejected ({})", counts.rejected, rejects.tally());
  return text;
}

}  // namespace

job::destinations::destinations(const job_options& options, std::span<const io::source> inputs,
                                std::span<const io::source> other_inputs)
    : output(options.output == "-" ? "standard output" : "--output", options.output) {
  std::vector<io::destination> all{output};
  if (output.is_own_file())
    all.push_back(partial.emplace("the .partial of --output", output.path.native() + ".partial"));
  if (options.rejects) all.push_back(rejects.emplace("--rejects", *options.rejects));
  if (options.stats) all.push_back(stats.emplace("--stats", *options.stats));
  check_distinct(all, inputs);
  check_distinct(all, other_inputs);
}

job::job(const job_options& options, std::span<const io::source> other_inputs)
    : limit_(options.max_rejects.value_or(reject_limit::by_default(options.rejects.has_value()))),
      has_own_limit_(options.max_rejects.has_value()),
      hadoop_counters_(options.hadoop_counters),
      sources_(io::find_sources(options.inputs)),
      where_(options, sources_, other_inputs),
      output_(where_.output),
      stats_(where_.stats),
      progress_(total_size(sources_), where_.output.is_terminal()),
      rejects_(where_.rejects, progress_) {}

void job::advance(std::uint64_t bytes_read) {
  rejects_.flush();
  progress_.update(bytes_read);
}

bool job::close_rejects(const counters& counts) {
  progress_.erase();
  rejects_.close();
  return !limit_.breach(counts);
}

int job::finish(const counters& counts) {
  close_rejects(counts);
  if (stats_) {
    stats_->file().write(to_json(counts) + "\n");
    stats_->commit();
  }
  // Last, so that any other failure leaves the old output.
  const std::optional<std::string> breach = limit_.breach(counts);
  output_.commit_as(breach && where_.partial ? *where_.partial : where_.output);

  if (hadoop_counters_) report_to_hadoop(counts, rejects_);
  say(summary(counts, rejects_));
  if (!breach) return exit_success;
  std::string advice;
  if (where_.partial) advice += fmt::format("; what the good lines gave is in {:?}", where_.partial->path.native());
  if (!where_.rejects)
    advice += fmt::format("; --rejects FILE keeps the bad lines{}", has_own_limit_ ? "" : ", and allows a few");
  say(fmt::format("failed: {}{}", with_flags(*breach), advice));
  return exit_incomplete;
}

}  // namespace logweld::cli
