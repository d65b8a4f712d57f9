// An open file. Every failure throws std::system_error and names it.
#pragma once

#include <sys/stat.h>

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "logweld/io/sources.hpp"

namespace logweld::io {

/// Nothing unless the file is a regular one.
std::optional<file_id> id_of(const struct stat& status);

/// Throws std::invalid_argument for a path that the system would cut short, and so take for another.
void refuse_nul(std::string_view path);

class file {
 public:
  /// `flags` and `mode` are those of open(2).
  static file open(const std::string& path, int flags, mode_t mode = 0666);

  /// Standard input, output or error. The stream itself stays open.
  static file standard(int stream);

  /// Takes over `descriptor`. `name` stands in messages as it is.
  file(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  file(const file&) = delete;
  file(file&& other) noexcept;
  file& operator=(const file&) = delete;
  file& operator=(file&&) = delete;
  ~file();

  bool is_terminal() const;
  struct stat status() const;
  void set_mode(mode_t mode) const;

  /// False if a read would still block after `patience`.
  bool await_input(std::chrono::milliseconds patience) const;

  /// Returns how many bytes came, and 0 only at the end.
  std::size_t read_some(char* out, std::size_t size) const;

  void write(std::string_view bytes) const;

  /// Some file systems report a failed write only here.
  void close();

 private:
  [[noreturn]] void fail(std::string_view action) const;
  bool await(short event, int milliseconds) const;

  int descriptor_;
  std::string name_;
};

}  // namespace logweld::io
