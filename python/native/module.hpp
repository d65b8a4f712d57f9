// The parts of logweld._native, and what they all use. logweld/_native.pyi describes the module.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <utility>
#include <vector>

#include "logweld/counters.hpp"
#include "logweld/options.hpp"

namespace logweld::python {

namespace py = pybind11;

void bind_batches(py::module_& module);
void bind_customers(py::module_& module);
void bind_errors();
void bind_files(py::module_& module);
void bind_lines(py::module_& module);
void bind_rank(py::module_& module);
void bind_read(py::module_& module);
void bind_rejects(py::module_& module);
void bind_splits(py::module_& module);
void bind_stores(py::module_& module);

using option_pairs = std::vector<std::pair<std::string, std::string>>;

template <class Options>
Options read_options(const option_pairs& pairs) {
  Options options;
  for (const auto& [name, value] : pairs) set_option(options, name, value);
  return options;
}

/// A class of logweld._outcomes.
py::object outcome_class(const char* name);

py::object to_python(const counters& counts);

/// Runs the handlers of the signals that came, and throws what they raise. It needs the GIL.
inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

}  // namespace logweld::python
