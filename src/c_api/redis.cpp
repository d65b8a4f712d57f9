// Ranking's third step.
#include "logweld/stores/redis.hpp"

#include "c_api/boundary.hpp"
#include "c_api/ranking_handle.hpp"

using namespace logweld::c_api;

struct logweld_redis {
  logweld::stores::redis_ranking object;
};

logweld_redis* logweld_redis_new(const char* const* options, logweld_error* error) {
  return new_handle<logweld_redis>(
      error, [&] { return logweld::stores::redis_ranking(read_options<logweld::stores::redis_options>(options)); });
}

void logweld_redis_free(logweld_redis* redis) { delete redis; }

logweld_status logweld_redis_check(logweld_redis* redis, size_t scale, logweld_error* error) {
  return guarded(error, [&] { LOGWELD_NEED(redis).object.check(scale); });
}

logweld_status logweld_redis_check_batch(const char* batch, size_t size, logweld_error* error) {
  return guarded(error, [&] { logweld::stores::check_batch(LOGWELD_TEXT(batch, size)); });
}

logweld_status logweld_redis_commit(logweld_redis* redis, const logweld_ranking* ranking, const char* batch,
                                    size_t size, int* added, logweld_error* error) {
  return guarded(error, [&] {
    int& out = LOGWELD_NEED(added);
    out = LOGWELD_NEED(redis).object.commit(LOGWELD_NEED(ranking).object, LOGWELD_TEXT(batch, size)) ? 1 : 0;
  });
}
