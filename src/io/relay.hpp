// Sharing chunks among threads, which then take turns in the order of the input.
//
// A thread reads a chunk, works on it and delivers the result itself, so the bytes stay in its core's cache, and
// memory is bounded by one chunk for each thread. One that finds another reading unpacks later files meanwhile.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <span>

#include "io/chunk_reader.hpp"

namespace logweld::io {

/// Sees a chunk before any later one is read, and may extend it.
using read_handler = std::function<void(chunk&, chunk_reader&)>;

class relay {
 public:
  /// One thread's part.
  class runner {
   public:
    explicit runner(relay& shared) : relay_(shared) {}

    /// Ends this runner's turn and gives it another chunk, or null at the end. `on_read` may be empty.
    const chunk* next(const read_handler& on_read);

    /// Returns once every earlier chunk's turn is over. From then until next(), no other runner has a turn.
    void await_turn();

   private:
    relay& relay_;
    chunk chunk_;
    std::optional<std::uint32_t> number_;
  };

  relay(std::span<const source> sources, const text_settings& settings, file_edges edges = {})
      : reader_(sources, settings, edges) {}

  /// 0 means one for each core, up to 8.
  static std::size_t count_threads(std::size_t asked);

  /// Calls `work` on each of `threads` threads, this one included. The first exception stops the others and is thrown
  /// again here.
  void run(std::size_t threads, const std::function<void(runner&)>& work);

 private:
  struct stopped {};

  void fail() noexcept;

  std::mutex reading_;
  chunk_reader reader_;
  // Both may wrap around.
  std::uint32_t next_number_ = 0;
  std::atomic<std::uint32_t> turn_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace logweld::io
