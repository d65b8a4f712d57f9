// HBase and Redis.
#include "logweld/stores/hbase.hpp"
#include "logweld/stores/redis.hpp"
#include "native/job.hpp"
#include "native/module.hpp"
#include "native/rank.hpp"

namespace logweld::python {
namespace {

customer_store open_hbase(const option_pairs& pairs) {
  return {[given = read_options<stores::hbase_options>(pairs)](const std::stop_token& stop) {
    stores::hbase_options options = given;
    options.stop = stop;
    return std::make_unique<stores::hbase_customers>(options);
  }};
}

bool commit_ranking(const shared_ranking& ranked, const option_pairs& pairs, const std::string& batch) {
  return run_job([=, options = read_options<stores::redis_options>(pairs)](job::channel& channel) mutable {
    options.stop = channel.stop();
    return stores::redis_ranking(options).commit(*ranked.totals, batch);
  });
}

}  // namespace

void bind_stores(py::module_& module) {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const stores::store_error& error) {
      py::set_error(outcome_class("StoreError"), error.what());
    }
  });
  module.def("open_hbase", open_hbase);
  module.def("commit", commit_ranking);
}

}  // namespace logweld::python
