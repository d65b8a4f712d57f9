// Ranking's third step in a build without the stores, which exports the same calls.
#include <stdexcept>

#include "c_api/boundary.hpp"

namespace {

logweld_status refuse(logweld_error* error) {
  return logweld::c_api::guarded(
      error, [] { throw std::runtime_error("this build has no Redis client; build it with -DLOGWELD_STORES=ON"); });
}

}  // namespace

logweld_redis* logweld_redis_new(const char* const* /*options*/, logweld_error* error) {
  refuse(error);
  return nullptr;
}

void logweld_redis_free(logweld_redis* /*redis*/) {}

logweld_status logweld_redis_check(logweld_redis* /*redis*/, size_t /*scale*/, logweld_error* error) {
  return refuse(error);
}

logweld_status logweld_redis_check_batch(const char* /*batch*/, size_t /*size*/, logweld_error* error) {
  return refuse(error);
}

logweld_status logweld_redis_commit(logweld_redis* /*redis*/, const logweld_ranking* /*ranking*/, const char* /*batch*/,
                                    size_t /*size*/, int* /*added*/, logweld_error* error) {
  return refuse(error);
}
