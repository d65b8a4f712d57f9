// Counting a job's lines across threads, and passing on its rejects in the order of the input.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "io/relay.hpp"
#include "logweld/counters.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/result.hpp"

namespace logweld::io {

/// One thread's work on each chunk. Only `work` runs beside other threads' steps of its kind.
struct chunk_steps {
  /// Runs as the chunk is read, so in order. May be left empty.
  read_handler prepare{};
  std::function<counters(const chunk&, const reject_handler&)> work;
  /// Runs in the chunk's turn. May be left empty.
  std::function<void()> deliver{};
  /// While it is true after `deliver`, `work` goes on with the same chunk. May be left empty.
  std::function<bool()> is_unfinished{};
};

class account {
 public:
  account(const source_reject_handler& on_reject, const progress_handler& on_progress)
      : on_reject_(on_reject), on_progress_(on_progress) {}

  /// Takes the runner's chunks through `steps` until there are none left.
  void keep(relay::runner& runner, const chunk_steps& steps);

  const counters& totals() const { return totals_; }

 private:
  void report(const chunk& current, std::vector<reject>& rejects);

  const source_reject_handler& on_reject_;
  const progress_handler& on_progress_;
  // Only the thread whose turn it is may touch these.
  counters totals_;
  const source* source_ = nullptr;
  std::uint64_t lines_before_source_ = 0;
};

}  // namespace logweld::io
