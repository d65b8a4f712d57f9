#include "native/files.hpp"

#include "native/job.hpp"
#include "native/module.hpp"

namespace logweld::python {
namespace {

file_list find_files(const std::vector<std::string>& paths) {
  // No path would mean standard input, which an empty result of a search does not.
  if (paths.empty()) throw py::value_error("there are no paths to read");
  return run_job([=](job::channel& /*channel*/) {
    return file_list{std::make_shared<std::vector<io::source>>(io::find_sources(paths))};
  });
}

}  // namespace

void bind_files(py::module_& module) {
  py::class_<file_list>(module, "Files").def(py::init(&find_files)).def("can_be_read_again", [](const file_list& self) {
    return std::ranges::all_of(*self.sources, &io::source::can_be_read_again);
  });
}

}  // namespace logweld::python
