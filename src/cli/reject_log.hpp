// Where bad lines go: all of them to the --rejects file, and the first few to standard error.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "cli/console.hpp"
#include "io/reject_file.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/result.hpp"
#include "logweld/unknown_cards.hpp"

namespace logweld::cli {

class reject_log {
 public:
  reject_log(const std::optional<io::destination>& file, progress_bar& progress) : file_(file), progress_(progress) {}

  void add(const io::source& from, const reject& error);
  void add_unknown(const unknown_card& card);

  /// Writes what is waiting.
  void flush();
  void close();

  const std::map<reason, std::uint64_t>& by_reason() const { return by_reason_; }

  /// Such as "2 bad_time, 1 bad_json".
  std::string tally() const;

 private:
  /// Counts `lines` for one entry. True if it is among the first few.
  bool count(reason why, std::uint64_t lines);

  std::optional<io::reject_file> file_;
  progress_bar& progress_;
  std::uint64_t count_ = 0;
  std::map<reason, std::uint64_t> by_reason_;
};

}  // namespace logweld::cli
