#include "io/account.hpp"

#include <cstddef>
#include <utility>

namespace logweld::io {

void account::keep(relay::runner& runner, const chunk_steps& steps) {
  // A reject can be a hundred times the size of its line, so a chunk's are not all held.
  constexpr std::size_t most_held = 1024;
  std::vector<reject> rejects;
  const chunk* current = nullptr;
  const auto take_turn = [&] {
    runner.await_turn();
    report(*current, rejects);
  };
  const reject_handler hold = [&](const reject& error) {
    rejects.push_back(error);
    if (rejects.size() == most_held) take_turn();
  };
  while ((current = runner.next(steps.prepare)) != nullptr) {
    do {
      const counters counts = steps.work(*current, hold);
      take_turn();
      totals_ += counts;
      if (steps.deliver) steps.deliver();
    } while (steps.is_unfinished && steps.is_unfinished());
    if (on_progress_) on_progress_(current->bytes_read);
  }
}

void account::report(const chunk& current, std::vector<reject>& rejects) {
  if (std::exchange(source_, current.from) != current.from) lines_before_source_ = totals_.lines;
  for (reject& error : rejects) {
    error.line += totals_.lines - lines_before_source_;
    on_reject_(*current.from, error);
  }
  rejects.clear();
}

}  // namespace logweld::io
