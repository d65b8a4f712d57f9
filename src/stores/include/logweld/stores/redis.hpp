// A ranking in a Redis sorted set: the last of ranking's three steps. Link logweld::stores.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/options.hpp"
#include "logweld/ranking.hpp"
#include "logweld/stores/store_error.hpp"

namespace logweld::stores {

struct redis_options {
  /// `redis://[[user]:password@]host[:port][/database]`, the same with `rediss`, or `unix:///path[?db=database]`. If it
  /// has no password, the environment's LOGWELD_REDIS_PASSWORD is used.
  std::string url{};
  std::string key = "spending:rank";
  /// For `rediss`: a PEM file of authorities to trust, instead of the system's.
  std::string ca{};
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  std::size_t retries = 5;
  /// Once a stop is requested, what would be sent next throws store_error instead.
  std::stop_token stop{};
};

void declare_options(detail::option_table<redis_options>& table);

/// Throws option_error unless `batch` is 1 to 200 bytes of text with no control character.
void check_batch(std::string_view batch);

/// The top of a stored ranking, at one moment.
struct standings {
  ranking best;
  /// Batches that are only partly in these totals. recover() finishes them.
  std::vector<std::string> draining;
};

/// Use one for each thread. Whatever fails throws store_error, and may be tried again: nothing is ever added twice.
///
///   logweld::stores::redis_ranking stored({.url = "redis://localhost"});
///   stored.commit(ranking, "2018-05-29");
class redis_ranking {
 public:
  /// Connects when it is first used. Throws option_error.
  explicit redis_ranking(const redis_options& options);
  redis_ranking(redis_ranking&& other) noexcept;
  redis_ranking& operator=(redis_ranking&& other) noexcept;
  ~redis_ranking();

  /// Adds the totals to the scores, exactly once. False if an earlier attempt committed `batch` with the same totals;
  /// with other totals it is refused. Either way, it first finishes the batches that are draining.
  bool commit(const ranking& totals, std::string_view batch);

  /// Throws now, before a long job, if the server would refuse every commit. It writes nothing.
  void check(std::size_t scale);

  /// Finishes the batches that are draining, and returns them.
  std::vector<std::string> recover();

  /// Redis serves nobody else meanwhile, so keep `count` small on a busy server.
  standings top(std::size_t count);

 private:
  class protocol;
  std::unique_ptr<protocol> protocol_;
};

}  // namespace logweld::stores
