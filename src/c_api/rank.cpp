// Ranking's first two steps.
#include <algorithm>
#include <stdexcept>
#include <string>

#include "c_api/boundary.hpp"
#include "c_api/ranking_handle.hpp"
#include "logweld/first_rows.hpp"
#include "logweld/option_pairs.hpp"
#include "logweld/row_key.hpp"

using namespace logweld::c_api;

namespace {

using option_pairs = std::vector<std::pair<std::string, std::string>>;

std::vector<const char*> to_c_strings(const option_pairs& pairs) {
  std::vector<const char*> strings;
  for (const auto& [name, value] : pairs) strings.insert(strings.end(), {name.c_str(), value.c_str()});
  strings.push_back(nullptr);
  return strings;
}

}  // namespace

struct logweld_card_totals {
  logweld::card_totals object;
};

struct logweld_spending_parser {
  logweld::spending_options options;
  logweld::spending_parser object{options};
  option_pairs pairs = to_pairs(options);
  std::vector<const char*> pair_strings = to_c_strings(pairs);
};

struct logweld_customer_table {
  logweld::customer_table object;
};

struct logweld_row_keys {
  logweld::row_key_options options;
  std::string key{};
};

logweld_card_totals* logweld_card_totals_new(size_t scale, logweld_error* error) {
  return new_handle<logweld_card_totals>(error, [&] { return logweld::card_totals(scale); });
}

void logweld_card_totals_free(logweld_card_totals* totals) { delete totals; }

logweld_status logweld_card_totals_add(logweld_card_totals* totals, const char* card, size_t size, int64_t total,
                                       uint64_t rows, logweld_error* error) {
  return guarded(error, [&] { LOGWELD_NEED(totals).object.add({LOGWELD_TEXT(card, size), total, rows}); });
}

logweld_status logweld_card_totals_merge(logweld_card_totals* totals, const logweld_card_totals* other,
                                         logweld_error* error) {
  return guarded(error, [&] { LOGWELD_NEED(totals).object.merge(LOGWELD_NEED(other).object); });
}

logweld_status logweld_card_totals_for_each(const logweld_card_totals* totals, logweld_card_callback visit,
                                            void* context, logweld_error* error) {
  return guarded(error, [&] {
    const logweld_card_callback callback = &LOGWELD_NEED(visit);
    LOGWELD_NEED(totals).object.for_each([&](logweld::card_total rest) {
      do {
        const auto part = static_cast<int64_t>(std::clamp<logweld::amount_sum>(rest.total, INT64_MIN, INT64_MAX));
        obey(callback(context, rest.card.data(), rest.card.size(), part, std::exchange(rest.rows, 0)));
        rest.total -= part;
      } while (rest.total != 0);
    });
  });
}

logweld_spending_parser* logweld_spending_parser_for_file(const char* const* options, const char* start, size_t size,
                                                          logweld_error* error) {
  return new_handle<logweld_spending_parser>(error, [&] {
    return resolve_first_rows(read_options<logweld::spending_options>(options), LOGWELD_TEXT(start, size));
  });
}

logweld_status logweld_spending_parser_options(const logweld_spending_parser* parser, const char* const** options,
                                               size_t* scale, logweld_error* error) {
  return guarded(error, [&] {
    const logweld_spending_parser& handle = LOGWELD_NEED(parser);
    std::tie(LOGWELD_NEED(options), LOGWELD_NEED(scale)) =
        std::pair(handle.pair_strings.data(), handle.options.total_scale());
  });
}

logweld_spending_parser* logweld_spending_parser_new(const char* const* options, logweld_error* error) {
  return new_configured<logweld_spending_parser>(options, error);
}

void logweld_spending_parser_free(logweld_spending_parser* parser) { delete parser; }

logweld_status logweld_spending_parser_add(logweld_spending_parser* parser, const char* lines, size_t size, int part,
                                           logweld_card_totals* totals, logweld_reject_callback on_reject,
                                           void* context, logweld_counters* counts, logweld_error* error) {
  return guarded(error, [&] {
    logweld_counters& out = LOGWELD_NEED(counts);
    out = to_c(LOGWELD_NEED(parser).object.add(
        LOGWELD_TEXT(lines, size), LOGWELD_NEED(totals).object, calling(on_reject, context),
        {.starts = (part & LOGWELD_STARTS_FILE) != 0, .ends = (part & LOGWELD_ENDS_FILE) != 0}));
  });
}

logweld_customer_table* logweld_customer_table_new(const char* const* options, const char* text, size_t size,
                                                   logweld_error* error) {
  return new_handle<logweld_customer_table>(error, [&] {
    return logweld::customer_table(LOGWELD_TEXT(text, size), read_options<logweld::customer_options>(options));
  });
}

void logweld_customer_table_free(logweld_customer_table* table) { delete table; }

logweld_row_keys* logweld_row_keys_new(const char* const* options, logweld_error* error) {
  return new_configured<logweld_row_keys>(options, error);
}

void logweld_row_keys_free(logweld_row_keys* keys) { delete keys; }

logweld_status logweld_row_keys_make(logweld_row_keys* keys, const char* card, size_t size, logweld_text* key,
                                     logweld_error* error) {
  return guarded(error, [&] {
    logweld_text& out = LOGWELD_NEED(key);
    logweld_row_keys& handle = LOGWELD_NEED(keys);
    handle.key = handle.options.hbase_row_key(LOGWELD_TEXT(card, size));
    out = to_c(handle.key);
  });
}

logweld_ranking* logweld_ranking_new(size_t scale, logweld_error* error) {
  return new_handle<logweld_ranking>(error, [&] { return logweld::ranking(scale); });
}

logweld_ranking* logweld_ranking_of_cards(const logweld_card_totals* cards, logweld_error* error) {
  return new_handle<logweld_ranking>(error, [&] { return logweld::ranking::of_cards(LOGWELD_NEED(cards).object); });
}

void logweld_ranking_free(logweld_ranking* ranking) { delete ranking; }

logweld_status logweld_ranking_add(logweld_ranking* ranking, const char* customer, size_t size, int64_t total,
                                   logweld_error* error) {
  return guarded(error, [&] { LOGWELD_NEED(ranking).object.add(LOGWELD_TEXT(customer, size), total); });
}

logweld_status logweld_ranking_add_cards(logweld_ranking* ranking, const logweld_card_totals* cards,
                                         const logweld_customer_table* table, logweld_card_totals* unknown,
                                         logweld_error* error) {
  return guarded(error, [&] {
    logweld::card_totals& rest = LOGWELD_NEED(unknown).object;
    if (unknown == cards || rest.scale() != LOGWELD_NEED(cards).object.scale())
      throw std::invalid_argument("unknown must be other totals than cards, of the same scale");
    rest.merge(LOGWELD_NEED(ranking).object.add(cards->object, LOGWELD_NEED(table).object));
  });
}

logweld_status logweld_ranking_top(const logweld_ranking* ranking, size_t count, logweld_customer_callback visit,
                                   void* context, logweld_error* error) {
  return guarded(error, [&] {
    const logweld_customer_callback callback = &LOGWELD_NEED(visit);
    for (const auto& [customer, total] : LOGWELD_NEED(ranking).object.top(count))
      obey(callback(context, customer.data(), customer.size(), total));
  });
}
