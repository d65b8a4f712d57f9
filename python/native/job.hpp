// Work on a thread of its own, so that the caller stays free to take signals.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

namespace logweld::python {

/// The work never touches Python, and owns all that it uses: it posts steps for the caller to run. Destroying the job
/// asks the work to stop and does not wait, since the work may be waiting for a server.
class job {
 public:
  using step = std::move_only_function<void()>;

  class channel {
   public:
    /// `bytes` is the memory that the step holds. Waits while too much is posted, and throws once the job is gone.
    void post(step next, std::size_t bytes);

    std::stop_token stop() const { return stop_.get_token(); }

   private:
    friend class job;

    std::stop_source stop_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::pair<step, std::size_t>> steps_;
    std::size_t bytes_ = 0;
    bool done_ = false;
    std::exception_ptr failure_;
  };

  explicit job(std::move_only_function<void(channel&)> work);
  job(const job&) = delete;
  job& operator=(const job&) = delete;
  ~job() { channel_->stop_.request_stop(); }

  /// Runs the next step, with the GIL. False once the work has returned. Throws what the work threw, or what a signal's
  /// handler raised.
  bool run_step();

 private:
  /// False if there is no news for a while.
  bool await_step(step& next, std::chrono::milliseconds patience);

  std::shared_ptr<channel> channel_ = std::make_shared<channel>();
};

/// Runs `work(job::channel&)` as a job, and gives its result.
template <class Work>
auto run_job(Work work) {
  using result = std::invoke_result_t<Work&, job::channel&>;
  const auto made = std::make_shared<std::optional<result>>();
  job running([made, task = std::move(work)](job::channel& channel) mutable { made->emplace(task(channel)); });
  while (running.run_step()) {
  }
  return result(std::move(*made).value());  // NOLINT(bugprone-unchecked-optional-access): the work has returned
}

}  // namespace logweld::python
