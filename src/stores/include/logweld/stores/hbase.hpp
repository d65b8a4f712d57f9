// Customers from an HBase table, through its REST gateway. Link logweld::stores.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "logweld/customers.hpp"
#include "logweld/options.hpp"
#include "logweld/row_key.hpp"
#include "logweld/stores/store_error.hpp"

namespace logweld::stores {

struct hbase_options {
  /// `http[s]://[user[:password]@]host[:port][/base]`. With a user, Basic authentication is used, and if the URL has no
  /// password, the environment's LOGWELD_HBASE_PASSWORD.
  std::string url{};
  std::string table{};
  /// `family:qualifier`, whose value is the customer.
  std::string column{};
  /// A key must be UTF-8 text that is not empty and does not end in `*`, which the gateway takes for a prefix.
  row_key_function row_key = row_keys::plain;
  /// Authenticates with the caller's Kerberos ticket.
  bool spnego = false;
  /// A PEM file of authorities to trust, instead of the system's.
  std::string ca{};
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  std::size_t retries = 5;
  /// Once a stop is requested, what would be sent next throws store_error instead.
  std::stop_token stop{};
};

void declare_options(detail::option_table<hbase_options>& table);

/// Use one for each thread. A card has no customer only if a gateway that is seen to work has none for it; all else
/// throws store_error.
class hbase_customers final : public customer_source {
 public:
  /// Checks that the table has the column's family. Throws option_error and store_error.
  explicit hbase_customers(const hbase_options& options);
  ~hbase_customers() override;

  void find(std::span<const std::string_view> cards, std::span<std::string_view> customers) override;

 private:
  class gateway;
  std::unique_ptr<gateway> gateway_;
};

}  // namespace logweld::stores
