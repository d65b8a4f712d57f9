// A job's sources in turn. One thread at a time reads the current one, and the others may unpack those after it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>

#include "io/source_text.hpp"

namespace logweld::io {

class source_queue {
 public:
  /// Throws option_error.
  source_queue(std::span<const source> sources, const text_settings& settings)
      : context_{settings}, unopened_(sources) {}

  /// Makes the next source the current one. Null if there is none.
  const source* advance();

  /// Appends some of the current source's text and returns it. It is empty only at that source's end.
  std::string_view read(byte_buffer& out);

  // Any thread may call the rest.

  /// Unpacks a little of a later source. False if there is nothing to do, or no room for it.
  bool read_ahead();

  void cancel() { context_.cancelled = true; }

  /// Of the files, as they are stored.
  std::uint64_t bytes_read() const { return context_.bytes_read; }

 private:
  /// The output is in the order of the input, so what is unpacked early must wait in memory.
  static constexpr std::size_t most_bytes_ahead = std::size_t{32} << 20U;

  struct slot {
    explicit slot(const source& opened) : from(opened) {}

    /// Closes the source at its end.
    void read(byte_buffer& out, text_context& context);

    const source& from;
    std::mutex busy;
    std::unique_ptr<source_text> text;
    bool has_ended = false;
    std::deque<byte_buffer> ahead;
    std::exception_ptr failure;  ///< It comes after what is ahead.
  };

  void add_upcoming();
  slot* claim(std::unique_lock<std::mutex>& busy);

  text_context context_;
  std::unique_ptr<slot> current_;
  std::mutex choosing_;  ///< Guards the next two.
  std::span<const source> unopened_;
  std::deque<std::unique_ptr<slot>> upcoming_;
  std::atomic<std::size_t> reads_ahead_ = 0;
};

}  // namespace logweld::io
