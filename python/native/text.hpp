// Python's str and bytes as UTF-8.
#pragma once

#include <string_view>

#include "native/module.hpp"

namespace logweld::python {

/// A lone surrogate is encoded as it is, so that its line is refused like any other that is not UTF-8.
inline py::bytes to_utf8(py::handle text) {
  if (PyBytes_Check(text.ptr())) return py::reinterpret_borrow<py::bytes>(text);
  if (!PyUnicode_Check(text.ptr()))
    throw py::type_error(fmt::format("text must be str or bytes, not {}", Py_TYPE(text.ptr())->tp_name));
  PyObject* const encoded = PyUnicode_AsEncodedString(text.ptr(), nullptr, "surrogatepass");
  if (encoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::bytes>(encoded);
}

inline std::string_view view_of(const py::bytes& bytes) {
  return {PyBytes_AS_STRING(bytes.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(bytes.ptr()))};
}

}  // namespace logweld::python
