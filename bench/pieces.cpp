// Each class of the library beside a peer that does the same work, in memory.
//
//   pieces LOG_FILE CARD_FILE [--benchmark_...]      (workload.py's `mixed` and `cards`)
#include "logweld/detail/abseil.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <benchmark/benchmark.h>
#include <fmt/ranges.h>
#include <logweld/logweld.h>

#include <fstream>
#include <logweld/logweld.hpp>
#include <memory>
#include <random>
#include <utility>

#include "simdjson_baseline.hpp"

namespace {

using texts = std::vector<std::string>;

/// Each has room after it, which simdjson needs.
texts first_lines(const char* path) {
  texts lines;
  std::ifstream in(path);
  for (std::string line; lines.size() < 20'000 && std::getline(in, line);) {
    lines.emplace_back(line).reserve(line.size() + simdjson::SIMDJSON_PADDING);
  }
  if (lines.empty()) throw std::runtime_error(fmt::format("{} has no lines", path));
  return lines;
}

template <class Work>
void add(const std::string& name, const texts& inputs, Work work) {
  benchmark::RegisterBenchmark(name.c_str(), [&inputs, work = std::move(work)](benchmark::State& state) mutable {
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(inputs.size()))) {
      for (const std::string& input : inputs) benchmark::DoNotOptimize(work(input));
    }
  });
}

/// Registers `task/logweld` and `task/peer_name`, once both have given the same result for every input.
template <class Ours, class Peer>
void compare(std::string_view task, const texts& inputs, Ours ours, std::string_view peer_name, Peer peer) {
  for (const std::string& input : inputs) {
    if (fmt::format("{}", ours(input)) != fmt::format("{}", peer(input))) {
      throw std::runtime_error(fmt::format("{}: {} differs on {:?}", task, peer_name, input));
    }
  }
  add(fmt::format("{}/logweld", task), inputs, std::move(ours));
  add(fmt::format("{}/{}", task, peer_name), inputs, std::move(peer));
}

/// Each is up to `spread` milliseconds after the last one if `sorted`, or else after a fixed one.
texts times(std::int64_t spread, bool sorted) {
  std::mt19937_64 random(1);
  texts made;
  for (std::int64_t last = 1'527'584'400'000; made.size() < 20'000;) {
    const std::int64_t millis = last + std::uniform_int_distribution<std::int64_t>(0, spread)(random);
    made.push_back(absl::FormatTime("%Y-%m-%d %H:%M:%E3S", absl::FromUnixMillis(millis), absl::UTCTimeZone()));
    if (sorted) last = millis;
  }
  return made;
}

void compare_times(std::string_view task, const texts& inputs) {
  const auto parser = std::make_shared<logweld::time_parser>(logweld::time_options{.zone = "America/New_York"});
  compare(
      task, inputs, [=](const std::string& text) { return parser->parse(text).value(); }, "absl::ParseTime",
      [zone = logweld::detail::load_zone("America/New_York")](const std::string& text) {
        absl::Time time;
        absl::ParseTime("%Y-%m-%d %H:%M:%E*S", text, zone, &time, nullptr);
        return absl::ToUnixMillis(time);
      });
}

void compare_rows(const texts& rows) {
  const auto abseil = [fields = std::vector<std::string_view>()](const std::string& row) mutable {
    fields.clear();
    for (const absl::string_view field : absl::StrSplit(row, '|')) {
      const absl::string_view trimmed = absl::StripAsciiWhitespace(field);
      fields.emplace_back(trimmed.data(), trimmed.size());
    }
    return std::span<const std::string_view>(fields);
  };
  const auto splitter = std::make_shared<logweld::splitter>(logweld::split_options{.separator = "|"});
  compare(
      "splitter", rows, [=](const std::string& row) { return splitter->split(row).value(); }, "absl::StrSplit", abseil);

  const auto cards = std::make_shared<logweld::card_extractor>(logweld::card_options{.separator = "|"});
  compare(
      "card_extractor", rows, [=](const std::string& row) { return cards->extract(row).value(); }, "absl::StrSplit",
      [split = abseil](const std::string& row) mutable { return split(row)[7]; });
}

std::string_view payload_of(std::string_view line) { return line.substr(line.find('{')); }

void compare_lines(const texts& lines) {
  const auto simdjson = std::make_shared<simdjson::dom::parser>();
  const auto parser = std::make_shared<logweld::log_parser>(logweld::log_options{.zone = "Asia/Shanghai"});
  compare(
      "log_parser, one line", lines, [=](const std::string& line) { return parser->parse(line).value().json(); },
      "simdjson baseline",
      [=, out = std::string(1 << 16, ' ')](const std::string& line) mutable {
        return std::string_view(out.data(), baseline::convert(line, false, *simdjson, out.data()) - 1);
      });

  static const simdjson::padded_string header(std::string(R"({"host":"web-7","region":"east"})"));
  const auto merger = std::make_shared<logweld::json_merger>();
  compare(
      "json_merger", lines, [=](const std::string& line) { return merger->merge(header, payload_of(line)).value(); },
      "simdjson and a splice",
      [=, out = std::string()](const std::string& line) mutable {
        const std::string_view payload = payload_of(line);
        simdjson->parse(header).get_object().value();
        for (const auto member : simdjson->parse(payload.data(), payload.size(), false).get_object()) {
          if (member.key == "host" || member.key == "region") return std::string_view();
        }
        return std::string_view(out.assign(header.data(), header.size() - 1).append(",").append(payload.substr(1)));
      });
}

/// Buffers of 1,000 lines.
texts joined(const texts& lines) {
  texts buffers((lines.size() + 999) / 1000);
  for (std::size_t i = 0; i < lines.size(); ++i) buffers[i / 1000].append(lines[i]).append("\n");
  return buffers;
}

void compare_c_abi(const texts& lines, const texts& buffers) {
  const std::array<const char*, 3> options{"zone", "Asia/Shanghai", nullptr};
  const std::shared_ptr<logweld_log_parser> handle(logweld_log_parser_new(options.data(), nullptr),
                                                   logweld_log_parser_free);
  const auto parser = std::make_shared<logweld::log_parser>(logweld::log_options{.zone = "Asia/Shanghai"});
  compare(
      "C ABI, one line", lines,
      [=](const std::string& line) {
        logweld_text json{};
        logweld_log_parser_to_json(handle.get(), line.data(), line.size(), &json, nullptr);
        return std::string_view(json.data, json.size);
      },
      "the C++ call", [=](const std::string& line) { return parser->parse(line).value().json(); });
  compare(
      "C ABI, 1,000 lines", buffers,
      [=](const std::string& buffer) {
        logweld_text json{};
        logweld_counters counts;
        const auto stop = [](void* /*context*/, const logweld_reject* /*reject*/) { return 1; };
        logweld_log_parser_to_json_lines(handle.get(), buffer.data(), buffer.size(), stop, nullptr, &json, &counts,
                                         nullptr);
        return std::string_view(json.data, json.size);
      },
      "the C++ call",
      [=, out = std::make_shared<logweld::byte_buffer>()](const std::string& buffer) {
        out->clear();
        parser->to_json_lines(buffer, *out, [](const logweld::reject& /*error*/) {});
        return out->view();
      });
}

// Why key_filter exists. Both sides read the object with the first tier, so the filter's time is in each.
void compare_keys(const texts& lines) {
  using namespace logweld::detail;
  const auto reader = std::make_shared<json_reader>(false, default_backend());
  const auto picker = std::make_shared<member_picker>(logweld::conflict_policy::payload);
  const auto error = std::make_shared<logweld::reject>();
  const auto read = [=, padded = std::make_shared<logweld::byte_buffer>()](const std::string& line) {
    return reader->read(padded->assign(payload_of(line)), *error);
  };
  compare(
      "repeated keys", lines, [=](const std::string& line) { return read(line) && !reader->keys_may_clash(); },
      "a hash table too",
      [=](const std::string& line) { return read(line) && picker->pick(key_list{}, reader->object().names, *error); });
}

/// Four million additions among `cards` keys, as ranking makes them. `total(keys)` gives the number of distinct ones.
template <class Total>
void add_table(const std::string& name, std::uint64_t cards, Total total) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    std::vector<std::uint64_t> keys(4'000'000);
    std::ranges::generate(keys, [&, random = std::mt19937_64(1)]() mutable { return random() % cards * 7919; });
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(keys.size())))
      benchmark::DoNotOptimize(total(keys));
  });
}

// Why compact_map exists. Both sides fetch ahead.
void compare_tables(std::uint64_t cards) {
  add_table(fmt::format("totals of {} cards/logweld", cards), cards, [](std::span<const std::uint64_t> keys) {
    logweld::detail::compact_map<std::uint64_t, std::uint64_t> totals;
    totals.search_each(keys, [&](std::size_t i, const auto& card) {
      const logweld::detail::place record = totals.add(card);
      totals.set_value(record, totals.value(record) + i);
    });
    return totals.size();
  });
  add_table(fmt::format("totals of {} cards/absl::flat_hash_map", cards), cards,
            [](std::span<const std::uint64_t> keys) {
              absl::flat_hash_map<std::uint64_t, std::uint64_t> totals;
              for (std::size_t i = 0; i < keys.size(); ++i) {
                totals.prefetch(keys[std::min(i + 24, keys.size() - 1)]);
                totals[keys[i]] += i;
              }
              return totals.size();
            });
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 3) throw std::runtime_error("usage: pieces LOG_FILE CARD_FILE");
  const texts lines = first_lines(argv[1]);
  const texts rows = first_lines(argv[2]);
  const texts sorted = times(400, true);
  const texts unsorted = times(std::int64_t{365} * 86'400'000, false);
  compare_times("time_parser", sorted);
  compare_times("time_parser, unsorted", unsorted);
  compare_rows(rows);
  compare_lines(lines);
  const texts buffers = joined(lines);
  compare_c_abi(lines, buffers);
  compare_keys(lines);
  compare_tables(100'000);
  compare_tables(2'000'000);
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
