// Choosing between two routes to the same result by timing them. Which is quicker depends on the text and on the
// processor, and no count of tokens foretells it as well as a clock.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>

namespace logweld::detail {

/// It takes the quicker route, and spends a little of its time on trying the other. Route 1 gets the most, since it
/// becomes quicker with use.
class route_chooser {
 public:
  using duration = std::chrono::duration<double, std::micro>;

  /// The one to take now: 0, which also comes first, or 1.
  std::size_t route() const { return debt_ < duration::zero() ? 1 - best() : best(); }

  /// `has_learnt` says that some of the time went into making the route quicker.
  void record(std::size_t route, std::size_t bytes, duration time, bool has_learnt) {
    lessons_ = std::min(lessons_ + 1. / 256, most_lessons);
    if (has_learnt && lessons_ >= 1) {
      --lessons_;
      return;
    }
    const auto size = static_cast<double>(bytes + 1);
    duration& cost = costs_[route];
    // An interruption can only slow a route, so a quicker time is believed at once and a slower one by degrees.
    const bool is_known = cost != duration::zero();
    const duration usual_time = is_known ? std::min(time, 2 * cost * size) : time;
    const duration allowance = usual_time / (best() == 0 ? 50 : 250);
    debt_ += route == best() ? -allowance : usual_time - costs_[best()] * size;
    debt_ = std::clamp(debt_, best() == 0 ? -advance : -allowance, duration(1000));
    cost = is_known ? std::min(time / size, cost + (usual_time / size - cost) / 8) : time / size;
  }

 private:
  static constexpr duration advance{50};
  static constexpr double most_lessons = 16;

  std::size_t best() const { return costs_[1] < costs_[0] ? 1 : 0; }

  std::array<duration, 2> costs_{};  ///< Of a byte. Zero until it is known, so each is tried.
  duration debt_{};                  ///< What the trials have cost, less their allowance.
  double lessons_ = most_lessons;    ///< How many more times learning is free.
};

}  // namespace logweld::detail
