// JSON and log lines. Whatever is accepted must come out as strict JSON, in which nlohmann/json finds the same values.
#include <nlohmann/json.hpp>
#include <set>

#include "fuzz.hpp"
#include "lenient_json.hpp"
#include "logweld/json_merge.hpp"
#include "logweld/log_record.hpp"
#include "logweld/separator_finder.hpp"

namespace logweld::fuzz {
namespace {

/// nlohmann/json cannot hold 1e999, which is valid, so it has no say on such text.
struct no_verdict {};

/// Nothing if `read` refuses the text.
template <class Read>
std::optional<nlohmann::json> value_by(const Read& read) {
  try {
    return read();
  } catch (const nlohmann::json::out_of_range&) {
    throw no_verdict{};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

/// Also requires that no top-level key comes twice.
nlohmann::json read_output(std::string_view text) {
  std::set<nlohmann::json> keys;
  const auto check = [&](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& key) {
    if (depth == 1 && event == nlohmann::json::parse_event_t::key) require(keys.insert(key).second, text);
    return true;
  };
  const auto value = value_by([&] { return nlohmann::json::parse(text, check); });
  require(value && value->is_object() && !text.contains('\0'), text);
  return value.value_or(nullptr);
}

std::string convert(log_parser& parser, std::string_view lines, std::string& json) {
  std::string told;
  const counters counts =
      parser.to_json_lines(lines, json, [&](const reject& error) { told += describe(error) + error.text; });
  require(counts.lines == counts.parsed + counts.blank + counts.rejected, lines);
  require(counts.parsed == static_cast<std::size_t>(std::ranges::count(json, '\n')), lines);
  return fmt::format("{} {} {} {} {}", counts.lines, counts.repaired, counts.conflicts, json, told);
}

void check_buffer(log_parser& fast, log_parser& slow, std::string_view lines) try {
  std::string json;
  std::string same;
  require_same(convert(fast, lines, json), convert(slow, lines, same));
  for (std::string_view rest = json; !rest.empty();) read_output(detail::take_lines(rest, 0));
} catch (const no_verdict&) {  // NOLINT(bugprone-empty-catch)
}

template <class Read>
void check_object(input& in, bool strict, const Read& read) try {
  const detail::backend backend = in.backend();
  const std::string text = in.text();
  json_merger merger({.strict = strict}, backend);
  const auto merged = merger.merge("{}", text);
  require_same(outcome(merged), outcome(json_merger({.strict = strict}, general).merge("{}", text)));
  log_parser fast({.layout = "p:json", .strict = strict}, backend);
  log_parser slow({.layout = "p:json", .strict = strict}, general);
  // The first lines teach shapes, in which the text is then a string and a scalar, and the text's own is met again.
  check_buffer(fast, slow,
               fmt::format("{{\"a\":\"\"}}\n{{\"a\": 0}}\n{{\"a\":\"{0}\"}}\n{{\"a\": {0}}}\n{0}\n{0}", text));

  if (!merged && (merged.error().reason == reason::too_deep || merged.error().reason == reason::bad_encoding)) return;
  const auto expected = value_by([&] { return read(text); });
  require(merged.has_value() == (expected && expected->is_object()), text);
  if (!merged) return;
  require(read_output(*merged) == expected, text);
  require(merger.repaired() != nlohmann::json::accept(text), text);
} catch (const no_verdict&) {  // NOLINT(bugprone-empty-catch)
}

}  // namespace

void json_tiers(input& in) {
  check_object(in, true, [](const std::string& text) {
    // nlohmann/json would stop at a NUL, and pass over a byte-order mark.
    return nlohmann::json::parse(text.contains('\0') || text.starts_with('\xEF') ? "" : text);
  });
}

void repair(input& in) { check_object(in, false, lenient_json::read); }

void log_lines(input& in) {
  log_options options{.layout = in.pick({"t:time,e,p:json", "e,p:json", "_,n:number,e,p:json", "t:time,n:number,e"}),
                      .separator = in.separator(),
                      .trim = in.ConsumeBool(),
                      .escape = in.mark(),
                      .quote = in.mark(),
                      .encoding = in.encoding(),
                      .zone = "Europe/Berlin",
                      .on_conflict = static_cast<conflict_policy>(in.ConsumeIntegralInRange(0, 2))};
  if (in.ConsumeBool()) options.separator.reset();
  const detail::backend backend = in.backend();
  const std::string lines = in.text();
  options = resolve_separator(options, lines);
  log_parser fast(options, backend);
  log_parser slow(options, general);
  check_buffer(fast, slow, lines + '\n' + lines);
}

}  // namespace logweld::fuzz
