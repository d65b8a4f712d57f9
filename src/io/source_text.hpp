// One source as text in which lines can be found: unpacked, and turned into UTF-8 if it is UTF-16 or UTF-32.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "io/codecs.hpp"
#include "io/file.hpp"
#include "logweld/byte_buffer.hpp"
#include "logweld/detail/iconv.hpp"
#include "logweld/io/sources.hpp"

namespace logweld::io {

/// Small enough for a chunk and its output to stay in a core's own cache.
inline constexpr std::size_t usual_read_size = std::size_t{256} << 10U;

struct text_settings {
  std::string encoding{};
  /// About how much each read gives.
  std::size_t size = usual_read_size;
  /// Once a stop is requested, reading throws std::runtime_error.
  std::stop_token stop{};
};

/// What all the sources of a job share.
struct text_context {
  const text_settings settings;
  const std::size_t unit_size = detail::unit_size_of(settings.encoding);
  std::atomic<bool> cancelled = false;  ///< Like a stop.
  std::atomic<std::uint64_t> bytes_read = 0;

  void check_going_on() const;
};

/// The encoding that the text still has once it is read. Throws option_error.
std::string encoding_as_read(const std::string& encoding);

/// The options for text that source_text has read.
template <class Options>
Options as_read(Options options) {
  options.encoding = encoding_as_read(options.encoding);
  return options;
}

class source_text {
 public:
  source_text(const source& from, text_context& context);

  /// Appends some text, and none only at the end. From a pipe it takes what has come. Throws std::runtime_error, and
  /// option_error for a file that starts like something else than the text that was asked for.
  void read(byte_buffer& out);

 private:
  void read_unpacked(byte_buffer& out);
  std::size_t unpack(std::span<char> out);
  std::size_t read_raw(std::span<char> out);
  void transcode(byte_buffer& out);

  const source& source_;
  text_context& context_;
  file file_;
  bool has_started_ = false;
  bool has_ended_ = false;

  std::unique_ptr<unpacker> unpacker_;
  byte_buffer packed_memory_;
  std::string_view packed_;

  std::unique_ptr<detail::iconv_converter> wide_;
  byte_buffer undecoded_;
};

}  // namespace logweld::io
