// Where a card's customer comes from: the second of ranking's three steps.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"

namespace logweld {

class customer_source {
 public:
  customer_source() = default;
  customer_source(const customer_source&) = delete;
  customer_source& operator=(const customer_source&) = delete;
  virtual ~customer_source() = default;

  /// Sets each of `customers` for the card at its place, or to empty if that card has none. The views last until the
  /// next call. A failure throws: it is never reported as a card with no customer.
  virtual void find(std::span<const std::string_view> cards, std::span<std::string_view> customers) = 0;
};

/// Whether `text` can name a customer: it is UTF-8 and not empty, and has no ASCII control character.
inline bool is_customer_name(std::string_view text) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; };
  return !text.empty() && std::ranges::none_of(text, is_control) && detail::is_utf8(text);
}

namespace detail {

inline bool check_customer(std::string_view text, reject& error) {
  return is_customer_name(text) ||
         refuse(error, reason::missing_field, 0, "the customer is empty, is not UTF-8 or has a control character");
}

/// A reject's detail for a table of customers, where the option `card` does not apply.
inline std::string without_card_advice(const reject& error) {
  return error.detail.substr(0, error.detail.find("; check `card`"));
}

/// A message about a table of customers, which has an encoding of its own.
inline std::string for_customers(std::string_view message) {
  std::string text(message);
  if (const std::size_t at = text.find("`encoding`"); at != std::string::npos) text.insert(at + 1, "customers_");
  return text;
}

}  // namespace detail
}  // namespace logweld
