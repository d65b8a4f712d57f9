#include "stores/redis_address.hpp"

#include <algorithm>
#include <utility>

#include "logweld/detail/number_text.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/result.hpp"
#include "stores/network.hpp"

namespace logweld::stores {
namespace {

[[noreturn]] void refuse_url() {
  throw option_error("redis",
                     "must be redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], the same with rediss for TLS, or "
                     "unix:///PATH[?db=DATABASE]");
}

}  // namespace

std::optional<redis_node> redis_node::parse(std::string_view text) {
  const std::size_t colon = text.ends_with(']') ? std::string_view::npos : text.rfind(':');
  const auto port =
      colon == std::string_view::npos ? 6379 : detail::parse_unsigned<std::uint16_t>(text.substr(colon + 1));
  if (port.value_or(0) == 0) return std::nullopt;
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return redis_node{std::string(host), port.value_or(0)};
}

redis_address::redis_address(std::string_view url) {
  url_parts parts("redis", url, "LOGWELD_REDIS_PASSWORD");
  tls = parts.scheme == "rediss";
  user = std::move(parts.user);
  password = std::move(parts.password);
  // As redis-cli reads redis://PASSWORD@HOST.
  if (!password && !user.empty()) password = std::exchange(user, {});

  const bool is_socket = parts.scheme == "unix";
  if (!is_socket && !tls && parts.scheme != "redis") refuse_url();
  std::string_view rest = parts.location;
  const std::string_view place = detail::take_prefix(rest, rest.find_first_of(is_socket ? "?" : "/?"));
  const auto found = is_socket ? redis_node{std::string(place)} : redis_node::parse(place);
  if (!found || found->host.empty()) refuse_url();
  node = *found;

  detail::consume(rest, "/");
  if (rest.empty()) return;
  detail::consume(rest, "?db=");
  const auto number = detail::parse_unsigned<std::uint32_t>(rest);
  if (!number) refuse_url();
  database = *number;
}

}  // namespace logweld::stores
