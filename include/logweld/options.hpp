// The options by name, for front ends that get them as text: flags, properties, keywords and SQL arguments.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "logweld/detail/option_values.hpp"
#include "logweld/detail/spelling.hpp"
#include "logweld/result.hpp"

namespace logweld {

/// One member of `Options`, which is any of the structs of options.
template <class Options>
struct option {
  std::string_view name;
  std::string_view value_name;  ///< For help, such as "TEXT". Empty if the value is true or false.
  std::string_view help;
  std::function<void(Options&, std::string_view)> set;  ///< Throws option_error.
  bool repeatable = false;                              ///< Each value is added to the earlier ones.
};

namespace detail {

template <class Options>
struct option_table : std::vector<option<Options>> {
  template <class Member, class Parse>
  void add(std::string_view name, Member Options::* member, Parse* parse, std::string_view value_name,
           std::string_view help) {
    constexpr bool repeatable = std::is_same_v<Member, std::vector<std::string>>;
    const auto set = [=](Options& options, std::string_view value) {
      if constexpr (repeatable) {
        (options.*member).push_back(parse(name, value));
      } else {
        options.*member = parse(name, value);
      }
    };
    this->push_back({name, value_name, help, set, repeatable});
  }
};

/// The core's options. A store overloads this for its own struct.
template <class Options>
void declare_options(option_table<Options>& table) {
// An option belongs to each struct that has a member of its name.
#define LOGWELD_OPTION(name, ...) \
  if constexpr (requires { &Options::name; }) table.add(#name, &Options::name, __VA_ARGS__)

  LOGWELD_OPTION(layout, parse_text, "FIELDS",
                 "The fields, as name[:type],... Types are string, time, number and, last, json. The name _ drops a "
                 "field. Default: time_log:time,active_name,payload:json");
  LOGWELD_OPTION(
      separator, parse_spelled, "TEXT",
      R"(The literal text between fields; \t, \xHH, \uHHHH, \001 and \\ spell it too. Default: what fits each file's first rows)");
  LOGWELD_OPTION(trim, parse_flag, "", "Drop spaces and control characters from both ends of each field. Default: on");
  LOGWELD_OPTION(escape, parse_mark, "CHAR", "Makes the next character or separator literal. Default: none");
  LOGWELD_OPTION(quote, parse_mark, "CHAR",
                 R"(Encloses a field; doubled, it is literal. Default: none, and " for card rows)");
  LOGWELD_OPTION(encoding, parse_text, "NAME",
                 "The input's encoding, as iconv names it: GBK, CP1252, UTF-16. Default: UTF-8");
  LOGWELD_OPTION(max_fields, parse_count, "N", "The last of this many fields takes the rest. Default: 0, no limit");
  LOGWELD_OPTION(zone, parse_text, "ZONE",
                 "The zone that times were written in: an IANA name (Asia/Shanghai), UTC, an offset (+08:00) or local. "
                 "No default");
  LOGWELD_OPTION(
      time_format, parse_text, "FORMAT",
      "A Java pattern (dd/MM/yyyy HH:mm:ss), or epoch_s, epoch_ms, epoch_us or epoch_ns. Default: year-first "
      "times, such as 2018-05-29 17:03:20.586");
  LOGWELD_OPTION(date, parse_text, "DATE", "The date of times that lack one, such as 2018-05-29");
  LOGWELD_OPTION(day, parse_text, "NAME", "Add a member of this name, with the first time field's date in the zone");
  LOGWELD_OPTION(on_conflict, parse_policy, "WHO",
                 "Who keeps a key that the header and the payload both have: payload, header, or reject for neither. "
                 "Default: payload");
  LOGWELD_OPTION(strict, parse_flag, "", "Never repair JSON, such as its single quotes, bare keys and trailing commas");
  LOGWELD_OPTION(schema, parse_text, "DDL",
                 "The columns, such as: time_log timestamp, user_id string. Default: what fits all the lines");
  LOGWELD_OPTION(epoch_unit, parse_text, "UNIT", "What a number in a timestamp column counts: s, ms, us or ns");
  LOGWELD_OPTION(reject_column, parse_text, "NAME", "The name of the column of rejects. Default: reject");
  if constexpr (requires { &Options::amount; }) {
    LOGWELD_OPTION(card, parse_column, "COLUMN",
                   "The card's field: an index from 0, or a name in the header. Default: 7");
  } else {
    LOGWELD_OPTION(card, parse_count, "INDEX", "The card's field, counting from 0. Default: 7");
  }
  LOGWELD_OPTION(amount, parse_column, "COLUMN", "The amount's field: an index from 0, or a name in the header");
  LOGWELD_OPTION(count, parse_flag, "", "Add 1 for each row, instead of an amount");
  LOGWELD_OPTION(where, parse_text, "TEST", "COLUMN=TEXT or COLUMN!=TEXT: skip the rows that fail it. May be repeated");
  LOGWELD_OPTION(
      width, parse_width, "N|any",
      "Refuse rows with another number of fields. Default: the header's, or the commonest in the first rows");
  LOGWELD_OPTION(skip, parse_count, "N", "Skip this many lines at the start of each file");
  LOGWELD_OPTION(skip_footer, parse_count, "N", "Skip this many lines at the end of each file");
  LOGWELD_OPTION(header, parse_spelled, "LINE", "Skip rows like this one. Default: the header, if a column has a name");
  LOGWELD_OPTION(scale, parse_count, "N", "The currency's decimals, up to 9. Default: 2");
  LOGWELD_OPTION(decimal_mark, parse_decimal_mark, "CHAR",
                 "A point or a comma; the other groups thousands. Default: .");
  LOGWELD_OPTION(minor_units, parse_flag, "", "Amounts are written in minor units: 13673 for 136.73");
  LOGWELD_OPTION(negate, parse_flag, "", "Turn the sign of each amount");
  LOGWELD_OPTION(luhn, parse_flag, "", "Refuse a card whose check digit is wrong. Default: off");
  LOGWELD_OPTION(customers_encoding, parse_text, "NAME", "The encoding of the table of customers. Default: the rows'");
#undef LOGWELD_OPTION
}

}  // namespace detail

template <class Options>
std::span<const option<Options>> options_of() {
  static const auto table = [] {
    detail::option_table<Options> made;
    declare_options(made);
    return made;
  }();
  return table;
}

/// Throws option_error for an unknown name or an unreadable value. What depends on other options, or on the machine,
/// is checked when `options` are given to a constructor.
///
///   logweld::log_options options;
///   logweld::set_option(options, "separator", "\\t");
template <class Options>
void set_option(Options& options, std::string_view name, std::string_view value) {
  std::vector<std::string> names;
  for (const option<Options>& known : options_of<Options>()) {
    if (known.name == name) return known.set(options, value);
    names.emplace_back(known.name);
  }
  const std::string_view meant = detail::likely_meant(name, names);
  const std::string guess = meant.empty() ? "" : fmt::format(" (did you mean `{}`?)", meant);
  throw option_error(detail::escaped(detail::excerpt(name)),
                     fmt::format("is not an option here{}; these are: `{}`", guess, fmt::join(names, "`, `")));
}

}  // namespace logweld
