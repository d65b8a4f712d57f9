// Splitting, times, amounts and card rows.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "fuzz.hpp"
#include "logweld/customer_table.hpp"
#include "logweld/first_rows.hpp"
#include "logweld/split.hpp"
#include "logweld/timestamp.hpp"

namespace logweld::fuzz {

void split(input& in) {
  const split_options options{
      in.separator(), in.ConsumeBool(), in.mark(), in.mark(), in.ConsumeIntegralInRange<std::size_t>(0, 4),
      in.encoding()};
  splitter fast(options, in.backend());
  const std::string line = in.text();
  const auto fields = fast.split(line);
  require_same(outcome(fields), outcome(splitter(options, general).split(line)));

  // The decoder goes a run at a time, and must give what iconv does for the whole line.
  std::string_view decoded = line;
  byte_buffer memory;
  if (!options.encoding.empty()) {
    detail::iconv_converter whole(options.encoding);
    whole.convert(decoded, memory);
    whole.finish(memory);
    require(decoded.empty() == (fields || fields.error().reason != reason::bad_encoding), line);
    decoded = memory.view();
  }
  if (fields && !options.trim && !options.escape && !options.quote)
    require_same(fmt::to_string(fmt::join(*fields, options.separator)), decoded);
}

/// The first line is a pattern, or is left out, and the others are times.
void time(input& in) {
  time_options options{.zone = in.pick({"UTC", "America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "-03:30"}),
                       .time_format = in.pick({"", "", "own", "own", "epoch_s", "epoch_ms", "epoch_ns"}),
                       .date = in.pick({"", "2018-03-11"})};
  const std::string text = in.text();
  std::string_view lines = text;
  if (options.time_format == "own") options.time_format = detail::take_bare_line(lines);
  time_parser fast(options);
  time_parser slow(options, general);
  static time_parser utc({.zone = "UTC"});
  while (!lines.empty()) {
    const std::string line(detail::take_bare_line(lines));
    // A shape is learnt from the second time of a day, and used for the third.
    for (int i = 0; i < 3; ++i) require_same(outcome(fast.parse(line)), outcome(slow.parse(line)));
    const auto millis = fast.parse(line);
    if (!millis) continue;
    const std::string written =
        absl::FormatTime("%E4Y-%m-%d %H:%M:%E3S", absl::FromUnixMillis(*millis), absl::UTCTimeZone());
    // An offset may carry the first or last day out of the years that can be written.
    if (!written.starts_with("0000-12-31") && !written.starts_with("10000-01-01"))
      require_same(outcome(utc.parse(written)), fmt::to_string(*millis));
  }
}

void amounts(input& in) {
  const auto scale = in.ConsumeIntegralInRange<std::size_t>(0, 9);
  const char mark = in.ConsumeBool() ? ',' : '.';
  const detail::amount_reader reader(scale, mark);
  const detail::backend backend = in.backend();
  byte_buffer memory;
  const std::string_view text = memory.assign(in.text());
  std::int64_t amount = 0;
  std::int64_t quick = 0;
  reject error;
  const bool good = reader.read(text, amount, error);
  if (backend.run([&]<class Simd>(Simd) LOGWELD_INLINE { return reader.read_plain<Simd>(text, quick); }))
    require(good && quick == amount, text);
  if (!good) return static_cast<void>(describe(error));

  // No digit was lost or moved: the amount has the text's, on each side of the mark.
  const auto digits_of = [](std::string_view number, char point) {
    std::string digits;
    for (const char c : number) digits += detail::is_digit(c) ? std::string(1, c) : c == point ? "." : "";
    if (!digits.contains('.')) digits += '.';
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.substr(digits.find_first_not_of('0'));
  };
  require_same(digits_of(format_amount(amount, scale), '.'), digits_of(text, mark));
  require(amount == 0 || (amount < 0) == (text.contains('-') || text.contains('(') || text.contains("\u2212")), text);
}

namespace {

std::string add_up(const spending_options& options, std::string_view rows, const detail::backend& backend) {
  std::string told;
  card_totals totals(options.total_scale());
  const counters counts =
      spending_parser(options, backend).add(rows, totals, [&](const reject& error) { told += describe(error); });
  require(counts.lines == counts.parsed + counts.blank + counts.skipped + counts.rejected, rows);
  std::map<std::string, std::string> sorted;
  totals.for_each([&](const card_total& each) { sorted.emplace(each.card, format_amount(each.total, 0)); });
  return fmt::format("{} {} {} {} {}", counts.parsed, counts.blank, counts.skipped, sorted, told);
}

}  // namespace

void card_rows(input& in) {
  spending_options options{.separator = in.ConsumeBool() ? "" : in.separator(),
                           .escape = in.mark(),
                           .quote = in.mark(),
                           .encoding = in.encoding(),
                           .card = in.ConsumeBool() ? column("card") : column(0),
                           .amount = 1,
                           .skip = in.ConsumeIntegralInRange<std::size_t>(0, 2),
                           .skip_footer = in.ConsumeIntegralInRange<std::size_t>(0, 2)};
  if (in.ConsumeBool()) options.where = {"2!=x"};
  const detail::backend backend = in.backend();
  const std::string rows = in.text();
  try {
    const customer_table table(rows, {.customers_encoding = options.encoding});
  } catch (const std::exception& error) {
    printable(error.what());
  }
  options = resolve_first_rows(options, rows);
  require_same(add_up(options, rows, backend), add_up(options, rows, general));
}

}  // namespace logweld::fuzz
