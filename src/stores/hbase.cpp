#include "logweld/stores/hbase.hpp"

#include "logweld/detail/abseil.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/escaping.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "logweld/detail/card_number.hpp"
#include "logweld/detail/simdjson.hpp"
#include "stores/http_client.hpp"
#include "stores/network.hpp"

namespace logweld::stores {
namespace {

/// The column's value by row key.
using rows = absl::flat_hash_map<std::string, std::string>;

/// `percent` is "%25" for text that the gateway decodes twice, as it does all in `row=`.
std::string url_encoded(std::string_view text, std::string_view percent = "%") {
  std::string encoded;
  for (const char c : text) {
    if (detail::is_digit(c) || detail::is_letter(c) || c == '-' || c == '_' || c == '.' || c == ':') {
      encoded += c;
    } else {
      encoded += fmt::format("{}{:02X}", percent, static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

bool can_be_asked_for(std::string_view key) { return !key.empty() && !key.ends_with('*') && detail::is_utf8(key); }

[[noreturn]] void refuse_reply() { fail("the reply is not that of an HBase REST gateway; check `hbase`"); }

std::string from_base64(simdjson::dom::element text) {
  std::string bytes;
  if (!absl::Base64Unescape(text.get_c_str().value(), &bytes)) refuse_reply();
  return bytes;
}

hbase_options checked(hbase_options options) {
  if (options.table.empty()) throw option_error("hbase_table", "is needed: the table that has a row for each card");
  if (const std::size_t colon = options.column.find(':'); colon == 0 || colon == std::string::npos) {
    throw option_error("hbase_column", "is needed as FAMILY:QUALIFIER, the column that has the customer");
  }
  return options;
}

}  // namespace

class hbase_customers::gateway {
 public:
  explicit gateway(const hbase_options& options)
      : options_(checked(options)), http_(options), table_path_(fmt::format("/{}", url_encoded(options.table))) {
    check_family();
  }

  void find(std::span<const std::string_view> cards, std::span<std::string_view> customers) {
    // Proxies often stop at 8 KiB.
    constexpr std::size_t longest_query = 6500;
    keys_.clear();
    found_.clear();
    std::string query;
    for (const std::string_view card : cards) {
      const std::string& key = keys_.emplace_back(options_.row_key(card));
      if (!can_be_asked_for(key))
        fail("the row key of the card {} is empty, is not UTF-8 or ends in *", mask_card(card));
      const std::string more = row_parameter(key);
      if (query.size() + more.size() > longest_query && !query.empty()) fetch(std::exchange(query, {}));
      query += more;
    }
    if (!query.empty()) fetch(query);

    for (std::size_t i = 0; i < cards.size(); ++i) {
      const auto row = found_.find(keys_[i]);
      customers[i] = row != found_.end() ? row->second : std::string_view();
      if (customers[i].empty() || is_customer_name(customers[i])) continue;
      fail("the customer of the card {} in HBase is not text; check `hbase_column`", mask_card(cards[i]));
    }
  }

 private:
  std::string row_parameter(std::string_view key) const {
    return fmt::format("&row={}/{}", url_encoded(key, "%25"), url_encoded(options_.column, "%25"));
  }

  /// The status is 200 or 404.
  http_reply get(std::string_view path, retry_budget& retries) {
    http_reply reply = http_.get(path);
    for (; !reply.trouble.empty(); reply = http_.get(path)) retries.spend(reply.trouble);
    if (reply.status == 401)
      fail("the HBase gateway refused the login (401); check the user, the password and `hbase_spnego`");
    if (reply.status == 403) fail("the HBase gateway denied access to the table {:?} (403)", options_.table);
    if (reply.status != 200 && reply.status != 404)
      fail("the HBase gateway answered with status {}; check `hbase`", reply.status);
    return reply;
  }

  // Older gateways answer for a missing table or family as they do for missing rows.
  void check_family() try {
    retry_budget retries(options_.retries, options_.stop);
    const http_reply reply = get(table_path_ + "/schema", retries);
    if (reply.status == 404)
      fail("HBase has no table {:?}; check `hbase_table` and the path in `hbase`", options_.table);
    const std::string family = options_.column.substr(0, options_.column.find(':'));
    for (const simdjson::dom::element each : json_.parse(reply.body)["ColumnSchema"].get_array()) {
      if (each["name"].get_string().value() == family) return;
    }
    fail("the HBase table {:?} has no family {:?}; check `hbase_column`", options_.table, family);
  } catch (const simdjson::simdjson_error&) {
    refuse_reply();
  }

  rows get_rows(std::string_view path, retry_budget& retries) try {
    const http_reply reply = get(path, retries);
    rows read;
    if (reply.status == 404 && detail::trim_padding(reply.body) == "No rows found.") return read;
    if (reply.status == 404) fail("the HBase gateway no longer finds the table {:?} (404)", options_.table);
    for (const simdjson::dom::element row : json_.parse(reply.body)["Row"].get_array()) {
      for (const simdjson::dom::element cell : row["Cell"].get_array()) {
        // The newest version comes first.
        if (from_base64(cell["column"]) == options_.column)
          read.try_emplace(from_base64(row["key"]), from_base64(cell["$"]));
      }
    }
    return read;
  } catch (const simdjson::simdjson_error&) {
    refuse_reply();
  }

  /// Older gateways also leave out the rows that they fail to read, so each request has one that is known to be there.
  void fetch(const std::string& query) {
    for (retry_budget retries(options_.retries, options_.stop);;) {
      const std::string asked = known_row_.empty() ? query : query + row_parameter(known_row_);
      rows read = get_rows(fmt::format("{}/multiget?{}", table_path_, asked.substr(1)), retries);
      if (!known_row_.empty() && !read.contains(known_row_)) {
        retries.spend("the HBase gateway left out a row that it has, so its answers cannot be trusted");
      } else if (!read.empty() || !known_row_.empty() || !scan_for_known_row(retries)) {
        if (known_row_.empty() && !read.empty()) known_row_ = read.begin()->first;
        found_.merge(read);
        return;
      }
    }
  }

  /// For when no card has been found yet. False if the table's first row cannot serve.
  bool scan_for_known_row(retry_budget& retries) {
    const rows read =
        get_rows(fmt::format("{}/*?limit=1&column={}", table_path_, url_encoded(options_.column)), retries);
    if (read.empty())
      fail("no row of the HBase table {:?} has {:?}; check `hbase_column`", options_.table, options_.column);
    if (can_be_asked_for(read.begin()->first)) known_row_ = read.begin()->first;
    return !known_row_.empty();
  }

  hbase_options options_;
  http_client http_;
  std::string table_path_;
  simdjson::dom::parser json_;
  std::string known_row_;
  std::vector<std::string> keys_;
  rows found_;
};

void declare_options(detail::option_table<hbase_options>& table) {
  using namespace detail;
  table.add(
      "hbase", &hbase_options::url, parse_text, "URL",
      "Look customers up through this REST gateway: http[s]://[USER[:PASSWORD]@]HOST[:PORT][/BASE]. The password may "
      "be in LOGWELD_HBASE_PASSWORD instead");
  table.add("hbase_table", &hbase_options::table, parse_text, "TABLE", "The table that has a row for each card");
  table.add("hbase_column", &hbase_options::column, parse_text, "COLUMN", "The customer's column, as FAMILY:QUALIFIER");
  table.add("hbase_row_key", &hbase_options::row_key, parse_row_key, "SCHEME", row_key_help);
  table.add("hbase_spnego", &hbase_options::spnego, parse_flag, "", "Log in with your Kerberos ticket");
  table.add("hbase_ca", &hbase_options::ca, parse_text, "FILE",
            "The authorities to trust, as PEM. Default: the system's");
  table.add("hbase_timeout", &hbase_options::timeout, parse_seconds, "SECONDS", "For each request. Default: 30");
  table.add("hbase_retries", &hbase_options::retries, parse_count, "N", "For each request. Default: 5");
}

hbase_customers::hbase_customers(const hbase_options& options) : gateway_(std::make_unique<gateway>(options)) {}
hbase_customers::~hbase_customers() = default;

void hbase_customers::find(std::span<const std::string_view> cards, std::span<std::string_view> customers) {
  gateway_->find(cards, customers);
}

}  // namespace logweld::stores
