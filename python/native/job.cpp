#include "native/job.hpp"

#include <stdexcept>
#include <thread>

#include "native/module.hpp"

namespace logweld::python {

void job::channel::post(step next, std::size_t bytes) {
  constexpr std::size_t most_bytes = std::size_t{8} << 20U;
  std::unique_lock lock(mutex_);
  if (!changed_.wait(lock, stop(), [&] { return bytes_ < most_bytes; })) throw std::runtime_error("the job is gone");
  steps_.emplace_back(std::move(next), bytes);
  bytes_ += bytes;
  changed_.notify_all();
}

job::job(std::move_only_function<void(channel&)> work) {
  std::thread([shared = channel_, task = std::move(work)] mutable {
    std::exception_ptr failure;
    try {
      task(*shared);
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(shared->mutex_);
    shared->done_ = true;
    shared->failure_ = std::move(failure);
    shared->changed_.notify_all();
  }).detach();
}

bool job::run_step() {
  check_signals();
  step next;
  // The GIL is given up only for a real wait, since another thread may keep it for milliseconds.
  for (bool has_news = await_step(next, {}); !has_news; check_signals()) {
    const py::gil_scoped_release released;
    has_news = await_step(next, std::chrono::milliseconds(50));
  }
  if (next) next();
  return static_cast<bool>(next);
}

bool job::await_step(step& next, std::chrono::milliseconds patience) {
  channel& shared = *channel_;
  std::unique_lock lock(shared.mutex_);
  if (!shared.changed_.wait_for(lock, patience, [&] { return shared.done_ || !shared.steps_.empty(); })) return false;
  if (shared.steps_.empty()) {
    if (shared.failure_) std::rethrow_exception(shared.failure_);
    return true;
  }
  next = std::move(shared.steps_.front().first);
  shared.bytes_ -= shared.steps_.front().second;
  shared.steps_.pop_front();
  shared.changed_.notify_all();
  return true;
}

}  // namespace logweld::python
