// What a log file's first lines decide: its separator.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "logweld/detail/file_start.hpp"
#include "logweld/detail/line_decoder.hpp"
#include "logweld/detail/record_reader.hpp"
#include "logweld/detail/separator_vote.hpp"
#include "logweld/log_options.hpp"

namespace logweld {

/// Tries U+1111, `\x01`, tab, `|`, `;` and `,` on a file's first 100 rows. A line that is blank or too long is no row.
class separator_finder {
 public:
  /// Throws option_error.
  explicit separator_finder(log_options options) : options_(std::move(options)), decoder_(options_.encoding) {
    const auto layout = detail::parse_layout(options_.layout);
    if (!options_.separator && layout.size() == 1) options_.separator = detail::usual_separators.front();
    if (!options_.separator && layout.back().type != detail::field_type::json)
      throw option_error("separator", "is needed, since `layout` has no json field and almost any would fit");
  }

  /// Begins on another file.
  void restart() { file_ = {}; }

  /// Takes the file's next whole lines, as far as it wants them.
  void add(std::string_view lines) {
    while (wants_more() && !lines.empty()) {
      const std::string_view line = detail::take_bare_line(lines);
      ++file_.lines;
      if (!detail::is_blank(line) && detail::without_debris(line).size() <= max_line_size) add_row(line);
    }
  }

  bool wants_more() const { return !options_.separator && file_.rows < detail::deciding_rows; }

  /// Whether separator() would succeed, for a reader that cannot wait for more.
  bool has_answer() const { return file_.rows == 0 || file_.vote.has_winner(); }

  bool has_rows() const { return file_.rows != 0; }

  /// The one that was given, or else the one with the most good rows. Throws option_error for a tie or none.
  std::string separator() const {
    if (!has_rows()) return std::string(options_.separator_or_default());
    if (std::string winner = file_.vote.winner(); !winner.empty()) return winner;
    file_.vote.blame_other_options();
    if (!file_.bad_text.empty()) throw option_error(file_.bad_text);
    throw option_error("separator", fmt::format(R"(is needed, since none of \u1111, \x01, tab, |, ; and , gives the )"
                                                "fields of `layout`; {}",
                                                file_.first_row));
  }

 private:
  struct findings {
    std::uint64_t lines = 0, rows = 0;
    detail::separator_vote vote{};
    std::string first_row{}, bad_text{};  ///< For messages.
  };

  void add_row(std::string_view line) {
    if (file_.rows++ == 0) file_.first_row = fmt::format("line {} starts {:?}", file_.lines, detail::excerpt(line, 60));
    if (!decoder_.decode(line, error_) || !detail::check_utf8(line, error_)) {
      if (file_.bad_text.empty()) file_.bad_text = detail::separator_vote::describe(file_.lines, error_);
      return;
    }
    for (std::size_t i = 0; i < readers_.size(); ++i) {
      const std::size_t first = line.find(detail::usual_separators[i]);
      if (first == std::string_view::npos) continue;
      if (reader(i).read(line, error_)) {
        file_.vote.add_good(i);
      } else if (first < line.find('{')) {
        // A comma within the payload says nothing of what is wrong.
        file_.vote.add_bad(i, file_.lines, error_);
      }
    }
  }

  detail::record_reader& reader(std::size_t i) {
    if (!readers_[i]) {
      log_options trial = options_;
      trial.separator = detail::usual_separators[i];
      readers_[i] = std::make_unique<detail::record_reader>(trial, detail::default_backend());
    }
    return *readers_[i];
  }

  log_options options_;
  detail::line_decoder decoder_;
  std::array<std::unique_ptr<detail::record_reader>, detail::usual_separators.size()> readers_;
  findings file_;
  reject error_;
};

/// Gives the options that hold for every part of one log file, with a separator. A distributed job calls it once for
/// each file, on the driver. `start` has the file's first 1,000 whole lines, or all of them. Throws option_error.
inline log_options resolve_separator(log_options options, std::string_view start) {
  separator_finder finder(options);
  detail::check_file_start(start, options.encoding, 1);
  finder.add(start);
  options.separator = finder.separator();
  return options;
}

}  // namespace logweld
