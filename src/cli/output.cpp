#include "cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace logweld::cli {
namespace {

/// The temporary files that exist, where a signal handler can read them.
std::array<std::atomic<const char*>, 4> temporaries;

void replace_temporary(const char* from, const char* to) {
  auto* const slot = std::ranges::find(temporaries, from, [](const auto& each) { return each.load(); });
  if (slot != temporaries.end()) *slot = to;
}

extern "C" void remove_temporaries_and_die(int signal) {
  for (const auto& slot : temporaries) {
    if (const char* const path = slot) ::unlink(path);
  }
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

}  // namespace

atomic_output::atomic_output(io::destination where) : where_(std::move(where)), file_(open(), where_.packing) {}

io::file atomic_output::open() {
  if (!where_.is_own_file()) return open_in_place(where_, 0);
  const std::string name = fmt::format("{:?}", where_.path.native());
  if (where_.status && ::access(where_.path.c_str(), W_OK) != 0)
    throw fmt::system_error(errno, "cannot write {}", name);

  // Readers of the folder pass over a name that starts with a dot.
  temporary_ = where_.path.parent_path() / fmt::format(".logweld-{}-{:08x}", ::getpid(), std::random_device()());
  replace_temporary(nullptr, temporary_.c_str());
  const mode_t mode = where_.status ? where_.status->st_mode & ACCESSPERMS : DEFFILEMODE;
  const int descriptor = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) {
    replace_temporary(temporary_.c_str(), nullptr);
    throw fmt::system_error(errno, "cannot create {}", name);
  }
  // A replaced file keeps its owner and permissions, as far as we may give them.
  if (where_.status) {
    if (::fchown(descriptor, where_.status->st_uid, where_.status->st_gid) != 0) {
      std::ignore = ::fchown(descriptor, static_cast<uid_t>(-1), where_.status->st_gid);
    }
    ::fchmod(descriptor, mode);
  }
  return {descriptor, name};
}

atomic_output::~atomic_output() {
  if (temporary_.empty()) return;
  ::unlink(temporary_.c_str());
  replace_temporary(temporary_.c_str(), nullptr);
}

void atomic_output::commit_as(const io::destination& other) {
  file_.close();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), other.path.c_str()) != 0) {
    throw fmt::system_error(errno, "cannot replace {:?}", other.path.native());
  }
}

void clean_up_on_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU}) {
    // One that was ignored, as under nohup, stays so.
    if (std::signal(signal, remove_temporaries_and_die) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
  }
  // A write past the limit on file size then fails, and is reported.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

}  // namespace logweld::cli
