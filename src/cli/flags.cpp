#include "cli/flags.hpp"

#include <cstddef>
#include <vector>

#include "logweld/detail/spelling.hpp"

namespace logweld::cli {

std::string wrapped(std::string_view help) {
  constexpr std::size_t width = 68;
  std::string text(help);
  for (std::size_t start = 0; text.size() - start > width; ++start) {
    start = text.rfind(' ', start + width);
    text.at(start) = '\n';
  }
  return text;
}

void add_job_flags(CLI::App& command, job_options& options) {
  const auto add = [&](const std::string& flag, const std::string& value_name, std::string_view help, auto set) {
    command.add_option_function<std::string>(flag, set, wrapped(help))->type_name(value_name);
  };
  command.add_option("FILE", options.inputs, wrapped("Files and folders to read. None, or -, is standard input"))
      ->type_name("");
  add("-o,--output", "FILE",
      "Write here, not to standard output. The file is replaced only on success; after too many rejects, the results "
      "are in FILE.partial",
      [&](const std::string& path) { options.output = path; });
  add("--rejects", "FILE", "Keep each bad line here, as JSON, with its place and reason",
      [&](const std::string& path) { options.rejects = path; });
  add("--max-rejects", "N|P%",
      "Fail if there are more bad lines than this count or percentage. Default: 0; with --rejects, 100 or 1%, "
      "whichever is more",
      [&](const std::string& limit) { options.max_rejects = reject_limit::parse(limit); });
  add("--stats", "FILE", "Write the counters here, as one JSON object",
      [&](const std::string& path) { options.stats = path; });
  command.add_flag("--hadoop-counters", options.hadoop_counters,
                   wrapped("Report the counters to Hadoop Streaming, on standard error"));
  add("--threads", "N", "Default: one for each core, up to 8. The output is the same for any number",
      [&](const std::string& count) {
        options.threads = detail::parse_unsigned<std::size_t>(count).value_or(0);
        if (options.threads < 1 || options.threads > 256) detail::refuse_value("threads", count, "from 1 to 256");
      });
}

void add_top_flag(CLI::App& command, std::size_t& count, const std::string& help) {
  const auto set = [&](const std::string& value) { count = detail::parse_count("top", value); };
  command.add_option_function<std::string>("--top", set, help)->type_name("N");
}

std::string advice_for_stray_arguments(const CLI::App& program) {
  const CLI::App& command = program.get_subcommands().empty() ? program : *program.get_subcommands().front();
  std::vector<std::string> flags;
  std::vector<std::string> commands;
  for (const CLI::Option* const each : command.get_options()) flags.append_range(each->get_lnames());
  for (const CLI::App* const each : command.get_subcommands({})) commands.push_back(each->get_name());
  for (const std::string& stray : program.remaining(true)) {
    std::string_view name = std::string_view(stray).substr(0, stray.find('='));
    const bool is_flag = detail::consume(name, "--");
    const std::string_view meant = detail::likely_meant(name, is_flag ? flags : commands);
    if (!meant.empty()) return fmt::format("did you mean {}{}?", is_flag ? "--" : "", meant);
  }
  return "see --help";
}

}  // namespace logweld::cli
