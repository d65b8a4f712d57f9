#include "native/rows.hpp"

#include <chrono>

#include "native/capsules.hpp"
#include "native/text.hpp"

namespace logweld::python {

python_rows::python_rows(py::handle source) : rows_(open(source)) {
  if (has_str_) rows_.mark_as_decoded();
  // Taking the GIL may mean waiting for another thread, so it is done seldom.
  using clock = std::chrono::steady_clock;
  rows_.set_checkpoint([last = clock::now()] mutable {
    if (clock::now() - last < std::chrono::milliseconds(100)) return;
    const py::gil_scoped_acquire gil;
    check_signals();
    last = clock::now();
  });
}

text_rows python_rows::open(py::handle source) {
  if (py::hasattr(source, "__arrow_c_array__")) {
    const auto [schema, array] = source.attr("__arrow_c_array__")().cast<std::pair<py::capsule, py::capsule>>();
    return {from_capsule<ArrowArray>(array), *from_capsule<ArrowSchema>(schema)};
  }
  if (py::hasattr(source, "__arrow_c_stream__"))
    return text_rows(from_capsule<ArrowArrayStream>(source.attr("__arrow_c_stream__")()));
  if (PyUnicode_Check(source.ptr()) || PyBytes_Check(source.ptr())) return text_rows(keep(source));

  for (const py::handle row : source) {
    views_.push_back(row.is_none() ? std::string_view() : keep(row));
    if (views_.size() % 4096 == 0) check_signals();
  }
  return text_rows(std::span(views_));
}

std::string_view python_rows::keep(py::handle text) {
  has_str_ |= PyUnicode_Check(text.ptr());
  const py::bytes bytes = to_utf8(text);
  owners_.append(bytes);
  return view_of(bytes);
}

}  // namespace logweld::python
