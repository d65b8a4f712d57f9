// Seeded random options, and buffers of log lines for them, some of which are mutated.
#pragma once

#include <string>
#include <vector>

#include "generator.hpp"
#include "logweld/detail/layout.hpp"
#include "logweld/log_options.hpp"

namespace logweld::test {

inline log_options random_options(generator& random) {
  log_options options{
      .layout = random.pick({"t:time,e,p:json", "t:time,e,p:json", "p:json", "_,t:time,n:number,_:time,p:json",
                             "e,a,b,c,d,f,g,t:time,p:json", "t:time,n:number,e", "_"}),
      .separator = random.pick({"ᄑ", "|", "\t", "\x01", "||", " | ", "::", "\"", "0;", "--a-long-one--"}),
      .trim = !random.one_in(4),
      .zone = "Europe/Berlin",
      .on_conflict = static_cast<conflict_policy>(random.below(3))};
  if (random.one_in(4)) options.escape = random.one_in(3) ? '^' : '\\';
  if (random.one_in(4) && options.separator != "\"") options.quote = random.one_in(3) ? '\'' : '"';
  if (random.one_in(3) && options.layout.contains(":time")) options.day = "day";
  return options;
}

inline std::string random_field(generator& random, detail::field_type type) {
  switch (type) {
    case detail::field_type::time:
      return fmt::format("2023-{} {:02}:{:02}:07.{:03}", random.one_in(30) ? "10-29" : "10-28", random.below(24),
                         random.below(60), random.below(1000));
    case detail::field_type::number:
      return random.pick({"0", "-1.50", "12e3"});
    case detail::field_type::json:
      if (random.one_in(2)) return random.object_of_shape(random.below(4));
      return random.one_in(2000) ? fmt::format(R"({{"long":"{}"}})", std::string(40'000, 'x')) : random.object();
    case detail::field_type::string:
      break;
  }
  if (random.one_in(10)) return random.several(4, {"\"", "'", "\\", "^", "\t", " ", "x"});
  return random.several(random.one_in(10) ? 50 : 3, {"view", "a", "搜索", "-"});
}

inline std::string random_line(generator& random, const std::vector<detail::layout_field>& layout,
                               std::string_view separator) {
  std::string line = random.one_in(50) ? random.pick({"\xEF\xBB\xBF", "\0\0"sv, " "}) : "";
  for (const detail::layout_field& field : layout) {
    if (&field != &layout.front()) line += separator;
    line += random.one_in(30) ? " " : "";
    line += random_field(random, field.type);
    line += random.one_in(30) ? " " : "";
  }
  return line;
}

inline std::string random_lines(generator& random, const log_options& options) {
  const std::vector<detail::layout_field> layout = detail::parse_layout(options.layout);
  const std::size_t rarity = std::size_t{1} << random.below(8);
  std::string lines;
  for (std::size_t left = random.below(random.one_in(4) ? 600 : 40); left > 0; --left) {
    if (random.one_in(50)) random.change_style();
    const std::string line = random_line(random, layout, options.separator_or_default());
    lines += random.one_in(rarity) ? random.mutated(line) : line;
    if (left > 1 || random.one_in(2))
      lines += random.one_in(5) ? random.pick({"\r\n", "\r", "\n\n", "\n\r", "\r\r\n"}) : "\n";
  }
  return lines;
}

}  // namespace logweld::test
