// What ranking shares with the stores.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "logweld/customers.hpp"
#include "logweld/ranking.hpp"

namespace logweld::python {

/// Is called by a job, since it talks to the server.
struct customer_store {
  std::function<std::unique_ptr<customer_source>(const std::stop_token&)> connect;
};

/// It never changes, so jobs and threads may share it.
struct shared_ranking {
  std::shared_ptr<const ranking> totals;
};

}  // namespace logweld::python
