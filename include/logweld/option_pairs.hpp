// Options as text, so that a driver can send what a file's first rows decided to its workers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"
#include "logweld/spending_options.hpp"

namespace logweld {

/// Names and values from which set_option() makes the same options again.
inline std::vector<std::pair<std::string, std::string>> to_pairs(const spending_options& options) {
  std::vector<std::pair<std::string, std::string>> pairs;
  const auto add = [&](std::string_view name, const auto& value) { pairs.emplace_back(name, fmt::to_string(value)); };
  const auto add_spelled = [&](std::string_view name, std::string_view text) {
    std::string spelled;
    for (const char c : text) {
      const bool is_plain = detail::is_ascii(c) && !detail::is_padding(c) && c != '\\';
      spelled += is_plain ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
    }
    add(name, spelled);
  };
  const auto add_mark = [&](std::string_view name, std::optional<char> mark) {
    add_spelled(name, mark ? std::string(1, *mark) : "none");
  };
  const auto add_column = [&](std::string_view name, const column& field) {
    add(name, field.name.empty() ? fmt::to_string(field.index) : field.name);
  };

  add_spelled("separator", options.separator);
  add_mark("escape", options.escape);
  add_mark("quote", options.quote);
  add("encoding", options.encoding);
  add_column("card", options.card);
  if (options.amount) add_column("amount", *options.amount);
  add("count", options.count);
  for (const std::string& condition : options.where) add("where", condition);
  if (options.width) add("width", *options.width == any_width ? "any" : fmt::to_string(*options.width));
  add("skip", options.skip);
  add("skip_footer", options.skip_footer);
  add_spelled("header", options.header);
  add("scale", options.scale);
  add("decimal_mark", options.decimal_mark);
  add("minor_units", options.minor_units);
  add("negate", options.negate);
  add("luhn", options.luhn);
  add("customers_encoding", options.customers_encoding);
  return pairs;
}

}  // namespace logweld
