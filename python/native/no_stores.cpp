// stores.cpp for a build without LOGWELD_STORES: whatever needs a store says how to get it.
#include "native/module.hpp"

namespace logweld::python {

void bind_stores(py::module_& module) {
  const auto refuse = [](const py::args& /*ignored*/) {
    py::set_error(outcome_class("StoreError"),
                  "this build has no HBase or Redis; install the development files of hiredis, libcurl and xxHash, and "
                  "then logweld again");
    throw py::error_already_set();
  };
  module.def("open_hbase", refuse);
  module.def("commit", refuse);
}

}  // namespace logweld::python
