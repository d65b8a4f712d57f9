#include "logweld/io/parse_files.hpp"

#include "io/account.hpp"
#include "io/codecs.hpp"
#include "io/log_plan.hpp"
#include "logweld/log_record.hpp"

namespace logweld::io {

void check_options(const log_options& options) { const log_parser parser(log_plan(options).options()); }

counters parse_files(std::span<const source> sources, const log_options& options, const parse_sink& sink,
                     std::size_t threads) {
  log_plan plan(options);
  account lines(sink.on_reject, sink.on_progress);
  relay(sources, {.encoding = options.encoding}).run(threads, [&](relay::runner& runner) {
    log_options own = plan.options();
    log_parser parser(own);
    const auto output = packer::make(sink.packing);
    byte_buffer json;
    std::string_view packed;
    const auto follow = [&](chunk& current, chunk_reader& reader) {
      if (plan.follow(current, reader, own)) parser = log_parser(own);
    };
    const auto convert = [&](const chunk& current, const reject_handler& on_reject) {
      json.clear();
      const counters counts = parser.to_json_lines(current.lines.view(), json, on_reject);
      packed = json.size() != 0 ? output->pack(json.view()) : "";
      return counts;
    };
    const auto write = [&] {
      if (!packed.empty()) sink.on_json(packed);
    };
    lines.keep(runner, {.prepare = follow, .work = convert, .deliver = write});
  });
  return lines.totals();
}

}  // namespace logweld::io
