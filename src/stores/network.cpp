#include "stores/network.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iterator>
#include <thread>

#include "logweld/detail/number_text.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"

namespace logweld::stores {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const auto byte = detail::consume_code(text, "%", 2, 16);
    decoded += byte ? static_cast<char>(*byte) : text.front();
    if (!byte) text.remove_prefix(1);
  }
  return decoded;
}

bool sigpipe_is_pending() {
  sigset_t pending;
  return sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1;
}

}  // namespace

url_parts::url_parts(std::string_view option, std::string_view url, const char* password_variable) {
  const std::size_t scheme_size = url.find("://");
  if (scheme_size == std::string_view::npos) throw option_error(option, "needs a URL, such as SCHEME://HOST:PORT");
  std::ranges::transform(url.substr(0, scheme_size), std::back_inserter(scheme), detail::to_lower);
  url.remove_prefix(scheme_size + 3);

  // The last @ counts, since passwords are often pasted with a raw one, or with a slash.
  if (const std::size_t at = url.rfind('@'); at != std::string_view::npos && !url.starts_with('/')) {
    const std::size_t colon = std::min(url.find(':'), at);
    user = percent_decoded(url.substr(0, colon));
    if (colon != at) password = percent_decoded(url.substr(colon + 1, at - colon - 1));
    url.remove_prefix(at + 1);
  }
  location = url;
  const char* const from_environment = std::getenv(password_variable);
  if (!password && from_environment != nullptr && *from_environment != '\0') password = from_environment;
}

void retry_budget::spend(std::string_view cause) {
  if (spent_ == retries_) fail("{} (after {} {})", cause, spent_ + 1, spent_ == 0 ? "try" : "tries");
  std::this_thread::sleep_for(std::chrono::milliseconds(100) * (1U << std::min<std::size_t>(spent_++, 5)));
  check_stop();
}

sigpipe_guard::sigpipe_guard() : was_pending_(sigpipe_is_pending()) {
  sigemptyset(&only_sigpipe_);
  sigaddset(&only_sigpipe_, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &only_sigpipe_, &old_mask_);
}

sigpipe_guard::~sigpipe_guard() {
  const timespec at_once{};
  if (!was_pending_) sigtimedwait(&only_sigpipe_, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
}

}  // namespace logweld::stores
