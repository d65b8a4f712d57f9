// The `logweld` command.
#include <fcntl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <new>
#include <sstream>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "cli/job.hpp"
#include "cli/output.hpp"
#include "cli/parse_command.hpp"
#include "cli/rank_command.hpp"
#include "cli/store_commands.hpp"
#include "logweld/version.hpp"

namespace logweld::cli {
namespace {

// Our files would take a closed stream's number, and its text. It gets one that fails when it is used.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int run(int argc, char** argv) {
  int status = exit_error;
  CLI::App program("logweld parses delimited log and transaction lines, fast and without losing one.", "logweld");
  program.set_version_flag("--version", fmt::format("logweld {}", version));
  program.footer(
      "Examples:\n  logweld parse app.log --zone Asia/Shanghai\n"
      "  logweld rank cards.csv --card card --amount amount --customers customers.csv\n\n"
      "logweld COMMAND --help has more.");
  program.require_subcommand(0, 1);
  add_parse_command(program, status);
  add_rank_command(program, status);
  add_redis_commands(program, status);
  try {
    program.parse(argc, argv);
    if (program.get_subcommands().empty()) say("name a command\n\n" + program.help());
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    status = program.exit(request, text);
    io::file::standard(STDOUT_FILENO).write(text.str());
  } catch (const CLI::ParseError& error) {
    say(fmt::format("{}; {}", detail::escaped(error.what()), advice_for_stray_arguments(program)));
  }
  return status;
}

}  // namespace
}  // namespace logweld::cli

int main(int argc, char** argv) {
  using namespace logweld::cli;
  try {
    occupy_closed_streams();
    clean_up_on_signals();
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    say("out of memory; fewer --threads need less");
  } catch (const std::exception& error) {
    say(with_flags(error.what()));
  }
  return exit_error;
}
