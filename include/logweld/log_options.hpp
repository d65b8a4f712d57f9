// How to read a log line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "logweld/conflict_policy.hpp"

namespace logweld {

struct log_options {
  /// The fields, as `name[:type],...`. Types are `string` (the default), `time`, `number` (a JSON number, kept as
  /// written) and `json` (last only: its members are merged and its name is unused). The name `_` drops a field. The
  /// last field takes the rest of the line.
  std::string layout = "time_log:time,active_name,payload:json";

  // As in split_options. `escape` does not apply to a json field, and `quote` only if the field starts with one. With
  // no separator a parser takes U+1111, and a reader of files the one that fits each file's first lines.
  std::optional<std::string> separator{};
  bool trim = true;
  std::optional<char> escape{};
  std::optional<char> quote{};
  std::string encoding{};

  // As in time_options.
  std::string zone{};
  std::string time_format{};
  std::string date{};

  /// Names one more header member: the first time field's date in `zone`, such as "2018-05-29".
  std::string day{};

  // As in merge_options.
  conflict_policy on_conflict = conflict_policy::payload;
  bool strict = false;

  std::string_view separator_or_default() const { return separator ? std::string_view(*separator) : "\u1111"; }
};

}  // namespace logweld
