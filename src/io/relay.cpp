#include "io/relay.hpp"

#include <algorithm>
#include <thread>
#include <vector>

namespace logweld::io {

const chunk* relay::runner::next(const read_handler& on_read) {
  if (number_) {
    await_turn();
    number_.reset();
    ++relay_.turn_;
    relay_.turn_.notify_all();
  }
  std::unique_lock lock(relay_.reading_, std::defer_lock);
  while (!lock.try_lock() && relay_.reader_.queue().read_ahead()) {
  }
  if (!lock) lock.lock();
  if (relay_.failed_) throw stopped{};
  try {
    if (!relay_.reader_.next(chunk_)) return nullptr;
    if (on_read) on_read(chunk_, relay_.reader_);
  } catch (...) {
    // Before the lock is released, so that nothing more is read.
    relay_.fail();
    throw;
  }
  number_ = relay_.next_number_++;
  return &chunk_;
}

void relay::runner::await_turn() {
  for (;;) {
    const std::uint32_t turn = relay_.turn_;
    if (relay_.failed_) throw stopped{};
    if (turn == number_) return;
    relay_.turn_.wait(turn);
  }
}

std::size_t relay::count_threads(std::size_t asked) {
  // Reading and writing are serial, so more threads than this would mostly wait.
  return asked != 0 ? asked : std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
}

void relay::run(std::size_t threads, const std::function<void(runner&)>& work) {
  threads = count_threads(threads);
  const auto run_one = [&] {
    try {
      runner own(*this);
      work(own);
    } catch (...) {
      fail();
    }
  };
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < threads) others.emplace_back(run_one);
  } catch (...) {
    fail();
  }
  run_one();
  for (std::thread& other : others) other.join();
  if (failure_) std::rethrow_exception(failure_);
}

void relay::fail() noexcept {
  if (failed_.exchange(true)) return;
  failure_ = std::current_exception();
  reader_.queue().cancel();
  ++turn_;
  turn_.notify_all();
}

}  // namespace logweld::io
