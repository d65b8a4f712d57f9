// Log files as record batches.
#include <optional>

#include "logweld/io/column_files.hpp"
#include "native/capsules.hpp"
#include "native/job.hpp"
#include "native/rejects.hpp"

namespace logweld::python {
namespace {

struct read_plan {
  file_list files;
  log_options lines;
  column_options columns;
  shared_schema schema;
};

read_plan plan_reading(const file_list& files, const option_pairs& line_pairs, const option_pairs& column_pairs) {
  const auto lines = read_options<log_options>(line_pairs);
  auto columns = read_options<column_options>(column_pairs);
  if (columns.schema.empty()) {
    columns.schema =
        run_job([=](job::channel& channel) { return io::infer_schema(*files.sources, lines, channel.stop()); });
  }
  return {files, lines, columns, shared_schema(io::schema_of(lines, columns))};
}

/// One pass over the files.
class reading {
 public:
  /// `rejects` must outlive this.
  reading(const read_plan& plan, reject_sink* rejects, std::size_t threads)
      : job_([=, this](job::channel& channel) { work(this, plan, rejects, threads, channel); }) {}

  /// Nothing at the end.
  std::optional<record_batch> next() {
    while (!batch_ && job_.run_step()) {
    }
    return std::exchange(batch_, std::nullopt);
  }

  const io::column_report& report() const { return report_; }

 private:
  /// Only the steps may use `self`.
  static void work(reading* self, const read_plan& plan, reject_sink* rejects, std::size_t threads,
                   job::channel& channel) {
    const auto post_batch = [&](arrow_array made, const counters& counts) {
      constexpr std::size_t usual_size = std::size_t{2} << 20U;
      const auto keep = [=, batch = record_batch{plan.schema, shared_arrow(std::move(made))}] {
        self->batch_ = batch;
        self->report_.counts = counts;
      };
      channel.post(keep, usual_size);
    };
    const io::column_sink sink{.on_batch = post_batch, .on_reject = posting_to(rejects, channel)};
    const auto report = io::read_columns(*plan.files.sources, plan.lines, plan.columns, sink, threads, channel.stop());
    channel.post([=] { self->report_ = report; }, 0);
  }

  std::optional<record_batch> batch_;
  io::column_report report_;
  job job_;
};

}  // namespace

void bind_read(py::module_& module) {
  py::class_<read_plan>(module, "ReadPlan")
      .def(py::init(&plan_reading))
      .def_readonly("schema", &read_plan::schema)
      .def_property_readonly("ddl", [](const read_plan& self) { return self.columns.schema; });
  py::class_<reading>(module, "Reading")
      .def(py::init<const read_plan&, reject_sink*, std::size_t>(), py::keep_alive<1, 3>())
      .def("next", &reading::next)
      .def("counters", [](const reading& self) { return to_python(self.report().counts); })
      .def("unmatched_columns", [](const reading& self) { return self.report().unmatched_columns; });
}

}  // namespace logweld::python
