#include "stores/redis_client.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <new>

#include "logweld/detail/text.hpp"
#include "stores/network.hpp"
#include "stores/redis_tls.hpp"

namespace logweld::stores {
namespace {

/// An error reply's first word, or else nothing.
std::string_view error_code(const redisReply& reply) {
  return reply.type == REDIS_REPLY_ERROR ? text_of(reply).substr(0, text_of(reply).find(' ')) : "";
}

/// Whether the server did not run the command, and soon may.
bool is_passing(std::string_view code) {
  return code == "TRYAGAIN" || code == "CLUSTERDOWN" || code == "LOADING" || code == "BUSY" || code == "MASTERDOWN";
}

std::string_view advice_on(std::string_view code, std::string_view message) {
  if (code == "NOAUTH" || message.contains("unauthenticated"))
    return "; put the password in the URL, or in LOGWELD_REDIS_PASSWORD";
  if (code == "NOPERM" || message.contains("The user executing") || message.contains("ACL failure"))
    return "; docs/redis.md lists the keys and commands that the user needs";
  if (code == "OOM") return "; raise maxmemory, then run the same batch again, which adds nothing twice";
  if (code == "READONLY") return "; name the primary, not a replica";
  return message.contains("Error compiling script") ? "; logweld needs Redis 7.0 or later" : "";
}

[[noreturn]] void refuse(const redisReply& error) {
  std::string_view message = text_of(error).substr(0, text_of(error).rfind(" script: "));
  // The scripts' own errors are whole sentences.
  if (detail::consume(message, "LOGWELD ")) fail("{}", detail::escaped(message));
  fail("Redis refused: {:?}{}", detail::excerpt(message, 200), advice_on(error_code(error), message));
}

/// From `MOVED 9477 host:port`, in which no host means the same one.
redis_node redirected(const redisReply& error, const redis_node& from) {
  const auto to = redis_node::parse(text_of(error).substr(text_of(error).rfind(' ') + 1));
  if (!to) refuse(error);
  return {to->host.empty() ? from.host : to->host, to->port};
}

}  // namespace

std::string_view text_of(const redisReply& reply) { return {reply.str, reply.str != nullptr ? reply.len : 0}; }

std::span<redisReply* const> elements_of(const redisReply& reply, std::size_t least) {
  if (reply.type != REDIS_REPLY_ARRAY || reply.elements < least) fail("Redis gave a reply of the wrong shape");
  return {reply.element, reply.elements};
}

redis_client::redis_client(const redis_options& options) : options_(options), address_(options.url) {
  if (address_.tls) require_redis_tls();
  if (!address_.tls && !options.ca.empty())
    throw option_error("redis_ca", "is only for rediss://; this URL has no TLS");
}

redis_reply redis_client::call(std::span<const std::string_view> command) {
  const sigpipe_guard guard;
  retry_budget retries(options_.retries, options_.stop);
  constexpr int most_redirections = 5;
  for (;; retries.spend(trouble_)) {
    redis_node node = address_.node;
    bool asking = false;
    for (int hops = 0; hops <= most_redirections; ++hops) {
      redis_reply reply = connect_and_send(node, asking, command);
      if (!reply) break;
      const std::string_view code = error_code(*reply);
      if (code.empty()) return reply;
      trouble_ = fmt::format("Redis is not ready: {:?}", text_of(*reply));
      if (is_passing(code)) break;
      if (code != "MOVED" && code != "ASK") refuse(*reply);
      // A broken connection goes back to the URL's node, which knows who has the key by then.
      node = redirected(*reply, node);
      asking = code == "ASK";
      connection_.reset();
    }
  }
}

void redis_client::try_once(std::span<const std::string_view> command) noexcept try {
  const sigpipe_guard guard;
  if (connection_) send(command);
} catch (const std::bad_alloc&) {
  connection_.reset();
}

redis_reply redis_client::connect_and_send(const redis_node& node, bool asking,
                                           std::span<const std::string_view> command) {
  const bool ready = (connection_ || connect(node)) && (!asking || send(std::array<std::string_view, 1>{"ASKING"}));
  return ready ? send(command) : redis_reply(nullptr, freeReplyObject);
}

redis_reply redis_client::send(std::span<const std::string_view> command) {
  std::vector<const char*> words;
  std::vector<std::size_t> sizes;
  for (const std::string_view word : command) {
    words.push_back(word.empty() ? "" : word.data());
    sizes.push_back(word.size());
  }
  void* const reply = redisCommandArgv(connection_.get(), static_cast<int>(words.size()), words.data(), sizes.data());
  if (reply == nullptr) drop_connection();
  return {static_cast<redisReply*>(reply), freeReplyObject};
}

bool redis_client::connect(const redis_node& node) {
  const auto milliseconds = options_.timeout.count();
  const timeval timeout{.tv_sec = milliseconds / 1000, .tv_usec = milliseconds % 1000 * 1000};
  connection_.reset(node.port == 0 ? redisConnectUnixWithTimeout(node.host.c_str(), timeout)
                                   : redisConnectWithTimeout(node.host.c_str(), node.port, timeout));
  if (!connection_) throw std::bad_alloc();
  if (connection_->err != 0 || redisSetTimeout(connection_.get(), timeout) != REDIS_OK) {
    drop_connection();
    return false;
  }
  try {
    if (address_.tls) start_redis_tls(*connection_, node.host, options_.ca);
    return log_in();
  } catch (...) {
    // The next call must not find a connection that is in plain text or on another database.
    connection_.reset();
    throw;
  }
}

bool redis_client::log_in() {
  if (address_.password) {
    const std::string_view user = address_.user.empty() ? std::string_view("default") : address_.user;
    const redis_reply reply = send(std::array<std::string_view, 3>{"AUTH", user, *address_.password});
    if (!reply) return false;
    // The rest of an error may repeat the password.
    if (!error_code(*reply).empty()) fail("Redis refused the user or the password ({:?})", error_code(*reply));
  }
  if (address_.database == 0) return true;
  const std::string database = std::to_string(address_.database);
  const redis_reply reply = send(std::array<std::string_view, 2>{"SELECT", database});
  if (reply && !error_code(*reply).empty()) refuse(*reply);
  return reply != nullptr;
}

void redis_client::drop_connection() {
  const bool timed_out = connection_->err == REDIS_ERR_IO && errno == EAGAIN;
  const std::string_view cause =
      timed_out ? "no reply within `redis_timeout`" : static_cast<const char*>(connection_->errstr);
  trouble_ = fmt::format("cannot talk to Redis: {}", detail::escaped(cause));
  connection_.reset();
}

}  // namespace logweld::stores
