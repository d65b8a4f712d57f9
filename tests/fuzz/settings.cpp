// What users type: schemas and options.
#include <fmt/ranges.h>

#include "fuzz.hpp"
#include "logweld/card.hpp"
#include "logweld/column_parser.hpp"
#include "logweld/first_rows.hpp"
#include "logweld/log_record.hpp"
#include "logweld/option_pairs.hpp"
#include "logweld/options.hpp"
#include "logweld/reject_limit.hpp"
#include "logweld/schema_finder.hpp"

namespace logweld::fuzz {
namespace {

std::string take_line(std::string_view& lines) { return std::string(detail::take_bare_line(lines)); }

std::string fill_columns(const std::string& schema, std::string_view lines, const detail::backend& backend) {
  column_parser parser({.layout = "p:json", .zone = "UTC"}, {.schema = schema}, backend);
  std::string told;
  while (!lines.empty()) {
    parser.add(lines, [&](const reject& error) { told += describe(error); });
    if (const arrow_array batch = parser.take()) told += fmt::to_string(batch->length);
  }
  return told;
}

/// Each line is `name=value`.
template <class Options>
Options read_options(std::string_view lines, Options options) {
  while (!lines.empty()) {
    const std::string line = take_line(lines);
    const std::size_t sign = std::min(line.find('='), line.size());
    set_option(options, line.substr(0, sign), line.substr(std::min(sign + 1, line.size())));
  }
  return options;
}

}  // namespace

/// The first line is a schema, and the others are objects.
void ddl(input& in) {
  const detail::backend backend = in.backend();
  const std::string text = in.text();
  std::string_view lines = text;
  const std::string schema = take_line(lines);

  schema_finder finder({.layout = "p:json"});
  finder.add(lines);
  try {
    require(!fill_columns(finder.ddl(), lines, backend).contains(": bad_type at byte"), finder.ddl());
  } catch (const option_error& error) {
    require(false, error.what());
  }

  const std::string spelled = detail::ddl_fields(detail::ddl_reader::read(schema));
  require_same(detail::ddl_fields(detail::ddl_reader::read(spelled)), spelled);
  require_same(fill_columns(schema, lines, backend), fill_columns(spelled, lines, general));
}

void options(input& in) {
  const int kind = in.ConsumeIntegralInRange(0, 3);
  const std::string text = in.text();
  if (kind == 0) {
    log_parser parser(read_options<log_options>(text, {.zone = "UTC"}));
    const auto record = parser.parse("2018-05-29 17:03:20\u1111a\u1111{}");
    require(record ? detail::is_utf8(record->json()) : !describe(record.error()).empty());
  } else if (kind == 1) {
    outcome(card_extractor(read_options<card_options>(text, {.separator = "|"})).extract("1|2"));
  } else if (kind == 2) {
    reject_limit::parse(text).breach({.lines = 7, .parsed = 5, .rejected = 2});
  } else {
    const auto decided =
        resolve_first_rows(read_options<spending_options>(text, {.amount = 1}), "a,b,c\n1,2,3,4,5,6,7,8\n");
    spending_options copy;
    for (const auto& [name, value] : to_pairs(decided)) set_option(copy, name, value);
    require_same(fmt::to_string(to_pairs(copy)), fmt::to_string(to_pairs(decided)));
  }
}

}  // namespace logweld::fuzz
