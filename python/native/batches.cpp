#include "native/batches.hpp"

#include <vector>

#include "native/capsules.hpp"
#include "native/values.hpp"

namespace logweld::python {

py::tuple gather(const std::function<batch_stream()>& open) {
  std::vector<record_batch> batches;
  const auto [schema, counts, unmatched] = [&] {
    const py::gil_scoped_release released;
    batch_stream stream = open();
    const shared_schema type(stream.schema());
    while (arrow_array next = stream.next()) batches.push_back({type, shared_arrow(std::move(next))});
    return std::tuple(type, stream.counts(), stream.unmatched_columns());
  }();
  return py::make_tuple(shared_schema(schema), std::move(batches), to_python(counts), unmatched);
}

void bind_batches(py::module_& module) {
  py::class_<shared_schema>(module, "Schema")
      .def("__arrow_c_schema__", [](const shared_schema& self) { return to_capsule(self.share()); })
      .def("export_stream", export_stream);

  const auto export_array = [](const record_batch& self, const py::object& /*requested_schema*/) {
    return py::make_tuple(to_capsule(self.schema.share()), to_capsule(self.array.share()));
  };
  py::class_<record_batch>(module, "Batch", "An Arrow record batch.")
      .def("__len__", [](const record_batch& self) { return (*self.array).length; })
      .def("__arrow_c_array__", export_array, py::arg("requested_schema") = py::none())
      .def(
          "to_pylist", [](const record_batch& self) { return to_values(*self.schema, *self.array); },
          "Return a dict for each row.");
}

}  // namespace logweld::python
