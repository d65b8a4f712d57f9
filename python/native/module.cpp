#include "native/module.hpp"

#include "logweld/version.hpp"

namespace logweld::python {

py::object outcome_class(const char* name) { return py::module_::import("logweld._outcomes").attr(name); }

py::object to_python(const counters& counts) {
  return outcome_class("Counters")(counts.lines, counts.parsed, counts.blank, counts.skipped, counts.rejected,
                                   counts.repaired, counts.conflicts);
}

}  // namespace logweld::python

// The one-line calls count on the GIL, so the module does not offer to run without it.
PYBIND11_MODULE(_native, module) {  // NOLINT
  using namespace logweld::python;
  module.attr("version") = logweld::version;
  bind_errors();
  bind_batches(module);
  bind_lines(module);
  bind_files(module);
  bind_rejects(module);
  bind_read(module);
  bind_rank(module);
  bind_splits(module);
  bind_customers(module);
  bind_stores(module);
}
