#include "cli/parse_command.hpp"

#include <functional>
#include <memory>

#include "cli/flags.hpp"
#include "cli/job.hpp"
#include "logweld/io/parse_files.hpp"

namespace logweld::cli {
namespace {

constexpr const char* parse_examples = R"(Examples:
  logweld parse app.log --zone Asia/Shanghai
  logweld parse logs/ --zone UTC --day day -o events.jsonl --rejects bad.jsonl
  tail -f app.log | logweld parse --separator '\t' --layout 'ts:time,level,body:json' --zone local
  logweld parse access.log --separator '|' --layout 'at:time,_,status:number,path' \
      --time-format 'dd/MMM/yyyy:HH:mm:ss Z'

Exit status: 0 if every line is accounted for, 1 for too many bad lines or no good one, 2 for an error.)";

struct parse_options {
  job_options job;
  log_options log;
};

int parse(const parse_options& options) {
  io::check_options(options.log);
  job work(options.job);
  const io::parse_sink sink{.on_json = std::bind_front(&io::output_file::write_packed, &work.results()),
                            .on_reject = std::bind_front(&reject_log::add, &work.rejects()),
                            .on_progress = std::bind_front(&job::advance, &work),
                            .packing = work.packing()};
  return work.finish(io::parse_files(work.sources(), options.log, sink, options.job.threads));
}

}  // namespace

void add_parse_command(CLI::App& program, int& status) {
  const auto options = std::make_shared<parse_options>();
  CLI::App& command =
      *program.add_subcommand("parse", "Turn lines of time<sep>event<sep>{json} into one JSON object each");
  add_job_flags(command, options->job);
  add_table_flags(command, options->log);
  command.footer(parse_examples)->callback([options, &status] { status = parse(*options); });
}

}  // namespace logweld::cli
