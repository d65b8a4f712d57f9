#include "io/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <utility>

namespace logweld::io {

std::optional<file_id> id_of(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return file_id{status.st_dev, status.st_ino};
}

void refuse_nul(std::string_view path) {
  if (path.contains('\0')) throw std::invalid_argument(fmt::format("the path {:?} has a NUL", path));
}

file file::open(const std::string& path, int flags, mode_t mode) {
  std::string name = fmt::format("{:?}", path);
  file opened(::open(path.c_str(), flags | O_CLOEXEC, mode), std::move(name));
  if (opened.descriptor_ < 0) opened.fail("open");
  return opened;
}

file file::standard(int stream) {
  constexpr std::array<const char*, 3> names{"standard input", "standard output", "standard error"};
  std::string name = names.at(static_cast<std::size_t>(stream));
  file copy(::fcntl(stream, F_DUPFD_CLOEXEC, 0), std::move(name));
  if (copy.descriptor_ < 0) copy.fail("open");
  return copy;
}

file::file(file&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

file::~file() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool file::is_terminal() const { return ::isatty(descriptor_) == 1; }

struct stat file::status() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) fail("examine");
  return status;
}

void file::set_mode(mode_t mode) const {
  if (::fchmod(descriptor_, mode) != 0) fail("set the permissions of");
}

bool file::await_input(std::chrono::milliseconds patience) const {
  return await(POLLIN, static_cast<int>(patience.count()));
}

// A stream that was inherited may be non-blocking, hence EAGAIN.
std::size_t file::read_some(char* out, std::size_t size) const {
  for (;; await(POLLIN, -1)) {
    if (const ssize_t count = ::read(descriptor_, out, size); count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) fail("read");
  }
}

void file::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    if (const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size()); count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EINTR || errno == EAGAIN) {
      await(POLLOUT, -1);
    } else {
      fail("write");
    }
  }
}

void file::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail("write");
}

void file::fail(std::string_view action) const { throw fmt::system_error(errno, "cannot {} {}", action, name_); }

bool file::await(short event, int milliseconds) const {
  pollfd wanted{descriptor_, event, 0};
  const int ready = ::poll(&wanted, 1, milliseconds);
  if (ready < 0 && errno != EINTR) fail("wait for");
  return ready > 0;
}

}  // namespace logweld::io
