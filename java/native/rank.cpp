// The steps of a ranking.
#include <string_view>

#include "native/bridge.hpp"

namespace logweld::jni {

LOGWELD_CONSTRUCTOR(newSpendingParser, spending_parser)
LOGWELD_CONSTRUCTOR(newRowKeys, row_keys)
LOGWELD_CONSTRUCTOR(newRedis, redis)

LOGWELD_NATIVE(jlong, newCardTotals, jint scale) {
  return call::run(env, type, [&](call& c) {
    return c.own(logweld_card_totals_new(static_cast<size_t>(scale), c.error()), logweld_card_totals_free);
  });
}

LOGWELD_NATIVE(void, addCard, jlong pointer, jbyteArray card, jlong total, jlong rows) {
  call::run(env, type, [&](call& c) {
    const std::string text = c.read(card);
    c.check(logweld_card_totals_add(c.use<logweld_card_totals>(pointer), text.data(), text.size(), total,
                                    static_cast<uint64_t>(rows), c.error()));
  });
}

LOGWELD_NATIVE(void, visitCards, jlong pointer, jobject visitor) {
  call::run(env, type, [&](call& c) {
    c.check(logweld_card_totals_for_each(c.use<logweld_card_totals>(pointer), call::on_total, c.forwarding_to(visitor),
                                         c.error()));
  });
}

LOGWELD_NATIVE(jlong, spendingParserForFile, jbyteArray options, jbyteArray start) {
  return call::run(env, type, [&](call& c) {
    const std::string text = c.read(start);
    return c.own(logweld_spending_parser_for_file(c.options(options), text.data(), text.size(), c.error()),
                 logweld_spending_parser_free);
  });
}

/// Packed as they come in, with the scale of the totals as a last byte.
LOGWELD_NATIVE(jbyteArray, spendingOptions, jlong pointer) {
  return call::run(env, type, [&](call& c) {
    const char* const* options = nullptr;
    size_t scale = 0;
    c.check(logweld_spending_parser_options(c.use<logweld_spending_parser>(pointer), &options, &scale, c.error()));
    std::string packed;
    for (; *options != nullptr; ++options) packed.append(*options).push_back('\0');
    packed.push_back(static_cast<char>(scale));
    return c.new_bytes({packed.data(), packed.size()});
  });
}

LOGWELD_NATIVE(jlongArray, addRows, jlong pointer, jbyteArray array, jobject buffer, jint offset, jint length,
               jboolean starts, jboolean ends, jlong totals, jobject on_reject) {
  return call::run(env, type, [&](call& c) {
    auto* const parser = c.use<logweld_spending_parser>(pointer);
    const logweld_text lines = c.read({array, buffer, offset, length});
    const int part = (starts == JNI_TRUE ? LOGWELD_STARTS_FILE : 0) | (ends == JNI_TRUE ? LOGWELD_ENDS_FILE : 0);
    logweld_counters counts;
    c.check(logweld_spending_parser_add(parser, lines.data, lines.size, part, c.use<logweld_card_totals>(totals),
                                        call::on_reject, c.forwarding_to(on_reject), &counts, c.error()));
    return c.new_counts(counts);
  });
}

LOGWELD_NATIVE(jlong, newCustomerTable, jbyteArray options, jbyteArray table) {
  return call::run(env, type, [&](call& c) {
    const std::string text = c.read(table);
    return c.own(logweld_customer_table_new(c.options(options), text.data(), text.size(), c.error()),
                 logweld_customer_table_free);
  });
}

LOGWELD_NATIVE(jbyteArray, rowKey, jlong pointer, jbyteArray card) {
  return call::run(env, type, [&](call& c) {
    const std::string text = c.read(card);
    logweld_text key;
    c.check(logweld_row_keys_make(c.use<logweld_row_keys>(pointer), text.data(), text.size(), &key, c.error()));
    return c.new_bytes(key);
  });
}

LOGWELD_NATIVE(jlong, newRanking, jint scale) {
  return call::run(env, type, [&](call& c) {
    return c.own(logweld_ranking_new(static_cast<size_t>(scale), c.error()), logweld_ranking_free);
  });
}

LOGWELD_NATIVE(jlong, rankingOfCards, jlong cards) {
  return call::run(env, type, [&](call& c) {
    return c.own(logweld_ranking_of_cards(c.use<logweld_card_totals>(cards), c.error()), logweld_ranking_free);
  });
}

LOGWELD_NATIVE(void, addCustomer, jlong pointer, jbyteArray customer, jlong total) {
  call::run(env, type, [&](call& c) {
    const std::string text = c.read(customer);
    c.check(logweld_ranking_add(c.use<logweld_ranking>(pointer), text.data(), text.size(), total, c.error()));
  });
}

LOGWELD_NATIVE(void, addCards, jlong pointer, jlong cards, jlong table, jlong unknown) {
  call::run(env, type, [&](call& c) {
    c.check(logweld_ranking_add_cards(c.use<logweld_ranking>(pointer), c.use<logweld_card_totals>(cards),
                                      c.use<logweld_customer_table>(table), c.use<logweld_card_totals>(unknown),
                                      c.error()));
  });
}

LOGWELD_NATIVE(void, visitTop, jlong pointer, jlong count, jobject visitor) {
  call::run(env, type, [&](call& c) {
    const auto pass = [](void* context, const char* customer, size_t size, int64_t total) {
      return call::on_total(context, customer, size, total, 0);
    };
    c.check(logweld_ranking_top(c.use<logweld_ranking>(pointer), static_cast<size_t>(count), pass,
                                c.forwarding_to(visitor), c.error()));
  });
}

LOGWELD_NATIVE(void, checkRedis, jlong pointer, jint scale) {
  call::run(env, type, [&](call& c) {
    c.check(logweld_redis_check(c.use<logweld_redis>(pointer), static_cast<size_t>(scale), c.error()));
  });
}

LOGWELD_NATIVE(void, checkBatch, jbyteArray batch) {
  call::run(env, type, [&](call& c) {
    const std::string id = c.read(batch);
    c.check(logweld_redis_check_batch(id.data(), id.size(), c.error()));
  });
}

LOGWELD_NATIVE(jboolean, commit, jlong pointer, jlong ranking, jbyteArray batch) {
  return call::run(env, type, [&](call& c) {
    const std::string id = c.read(batch);
    int added = 0;
    c.check(logweld_redis_commit(c.use<logweld_redis>(pointer), c.use<logweld_ranking>(ranking), id.data(), id.size(),
                                 &added, c.error()));
    return static_cast<jboolean>(added);
  });
}

/// Returns why the run has failed, or null.
LOGWELD_NATIVE(jbyteArray, breach, jbyteArray limit, jlong lines, jlong parsed, jlong rejected) {
  return call::run(env, type, [&](call& c) -> jbyteArray {
    logweld_counters counts{};
    counts.lines = static_cast<uint64_t>(lines);
    counts.parsed = static_cast<uint64_t>(parsed);
    counts.rejected = static_cast<uint64_t>(rejected);
    const std::string text = limit != nullptr ? c.read(limit) : "";
    const logweld_status status = logweld_check_rejects(limit != nullptr ? text.c_str() : nullptr, &counts, c.error());
    if (status == LOGWELD_REJECTED) return c.new_bytes({c.error()->detail, std::string_view(c.error()->detail).size()});
    c.check(status);
    return nullptr;
  });
}

}  // namespace logweld::jni
