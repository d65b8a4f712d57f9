// Declaring options to the argument parser.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <string_view>

#include "cli/console.hpp"
#include "cli/job.hpp"
#include "logweld/options.hpp"

namespace logweld::cli {

/// Breaks help text into lines that fit beside the options' names.
std::string wrapped(std::string_view help);

/// The inputs, --output, --rejects, --stats, --hadoop-counters, --max-rejects and --threads.
void add_job_flags(CLI::App& command, job_options& options);

void add_top_flag(CLI::App& command, std::size_t& count, const std::string& help);

/// After the arguments were refused: which flag or command a stray one may stand for, or else where the help is.
std::string advice_for_stray_arguments(const CLI::App& program);

/// A flag for each option in the library's table, under the heading `group`.
template <class Options>
void add_table_flags(CLI::App& command, Options& options, const std::string& group = "Format") {
  for (const option<Options>& known : options_of<Options>()) {
    const std::string flag = with_flags(fmt::format("`{}`", known.name));
    CLI::Option* added = nullptr;
    if (known.value_name.empty()) {
      const auto set = [&](std::int64_t count) { known.set(options, count > 0 ? "true" : "false"); };
      added = command.add_flag_function(fmt::format("{},!--no-{}", flag, flag.substr(2)), set)->take_last();
    } else {
      const auto set = [&](const std::string& value) { known.set(options, value); };
      added = command.add_option_function<std::string>(flag, set)->type_name(std::string(known.value_name));
      if (known.repeatable) added->trigger_on_parse();
    }
    added->description(wrapped(known.help))->group(group);
  }
}

}  // namespace logweld::cli
