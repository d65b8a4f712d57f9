// Methods that Python calls directly. pybind11's dispatch would take as long as parsing a short line.
#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include "logweld/detail/iconv.hpp"
#include "native/module.hpp"
#include "native/text.hpp"

namespace logweld::python {

/// `self` is known to be an instance of the class that binds `Object`.
template <class Object>
Object& object_of(PyObject* self) {
  const auto* const instance = reinterpret_cast<const py::detail::instance*>(self);
  if (!instance->simple_layout || !instance->simple_holder_constructed)
    throw py::type_error("the object was not initialised, or is of two parsers' classes");
  return *static_cast<Object*>(instance->simple_value_holder[0]);
}

template <auto Function, class = decltype(Function)>
class text_method;

/// For `Function(Object&, std::string_view...)`, which gives a py::object. An object that `decodes` takes no str.
template <auto Function, class Result, class Object, class... Texts>
class text_method<Function, Result (*)(Object&, Texts...)> {
 public:
  /// `name` is a constant.
  static void bind(const py::class_<Object>& type, const char* name, const char* parameters, const char* help) {
    static const std::string doc = fmt::format("{}($self, {}, /)\n--\n\n{}", name, parameters, help);
    // Python casts it back, as METH_FASTCALL tells it to.
    const auto untyped = reinterpret_cast<void (*)()>(call);
    static PyMethodDef method{name, reinterpret_cast<PyCFunction>(untyped), METH_FASTCALL, doc.c_str()};
    PyObject* const descriptor = PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(type.ptr()), &method);
    if (descriptor == nullptr) throw py::error_already_set();
    type.attr(name) = py::reinterpret_steal<py::object>(descriptor);
  }

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): translating throws only before pybind11 is set up
  static PyObject* call(PyObject* self, PyObject* const* arguments, Py_ssize_t count) noexcept try {
    if (count != sizeof...(Texts))
      throw py::type_error(fmt::format("the call was given {} texts, and takes {}", count, sizeof...(Texts)));
    auto& object = object_of<Object>(self);
    if (object.decodes && PyUnicode_Check(arguments[0])) detail::refuse_second_decoding();
    return [&]<std::size_t... Index>(std::index_sequence<Index...> /*unused*/) {
      return Function(object, view_of(to_utf8(arguments[Index]))...).release().ptr();
    }(std::index_sequence_for<Texts...>());
  } catch (...) {
    py::detail::try_translate_exceptions();
    return nullptr;
  }
};

}  // namespace logweld::python
