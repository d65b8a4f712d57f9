// What both stores need to talk to a server.
#pragma once

#include <fmt/format.h>

#include <csignal>
#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

#include "logweld/stores/store_error.hpp"

namespace logweld::stores {

/// Format any text that is not ours as `{:?}`.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw store_error(fmt::format(format, std::forward<Args>(args)...));
}

/// A URL with its `user:password@` taken out and decoded. No error here repeats any of it.
struct url_parts {
  /// Throws option_error under the name `option`. `password_variable` names the environment's password.
  url_parts(std::string_view option, std::string_view url, const char* password_variable);

  std::string scheme;  ///< In lower case.
  std::string user;
  std::optional<std::string> password;
  std::string location;  ///< The host and all that follows it.
};

/// Spaces out the tries at one call.
class retry_budget {
 public:
  /// Throws store_error, as spend() does, once a stop is requested.
  retry_budget(std::size_t retries, std::stop_token stop) : retries_(retries), stop_(std::move(stop)) { check_stop(); }

  /// Waits before the next try, or throws store_error with `cause` if there is none left.
  void spend(std::string_view cause);

 private:
  void check_stop() const {
    if (stop_.stop_requested()) fail("the job was stopped");
  }

  std::size_t retries_;
  std::stop_token stop_;
  std::size_t spent_ = 0;
};

/// While it lives, a write to a closed socket fails in this thread without a SIGPIPE, whatever the program's handlers.
class sigpipe_guard {
 public:
  sigpipe_guard();
  sigpipe_guard(const sigpipe_guard&) = delete;
  sigpipe_guard& operator=(const sigpipe_guard&) = delete;
  ~sigpipe_guard();

 private:
  sigset_t only_sigpipe_{};
  sigset_t old_mask_{};
  bool was_pending_;
};

}  // namespace logweld::stores
