// From C++ exceptions to Python's. pybind11 translates the rest: invalid_argument and range_error are ValueError.
#include <exception>
#include <system_error>

#include "logweld/result.hpp"
#include "native/module.hpp"

namespace logweld::python {

void bind_errors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const option_error& error) {
      py::set_error(outcome_class("OptionError"), error.what());
    } catch (const std::system_error& error) {
      py::set_error(PyExc_OSError, py::make_tuple(error.code().value(), error.what()));
    }
  });
}

}  // namespace logweld::python
