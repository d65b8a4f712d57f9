#include "native/rejects.hpp"

#include "logweld/reject_limit.hpp"

namespace logweld::python {
namespace {

std::size_t memory_of(const reject& error) { return 256 + error.detail.size() + error.text.size(); }

reject_limit limit_of(const std::optional<std::string>& given, bool rejects_are_kept) {
  return given ? reject_limit::parse(*given) : reject_limit::by_default(rejects_are_kept);
}

}  // namespace

py::object to_python(const reject& error) {
  // The copies come first: the import may let in another thread, which uses the same parser.
  const py::str why(to_string(error.reason));
  const std::size_t offset = error.offset;
  const py::str text(error.detail);
  return outcome_class("Reject")(why, offset, text);
}

void raise_reject(const reject& error) {
  const py::object raised = to_python(error);
  py::set_error(py::type::of(raised), raised);
  throw py::error_already_set();
}

reject_sink::reject_sink(py::object on_reject, const std::optional<std::string>& path,
                         const std::vector<file_list>& inputs)
    : on_reject_(std::move(on_reject)) {
  if (!path) return;
  const io::destination where("`rejects`", *path);
  for (const file_list& each : inputs) io::check_distinct({&where, 1}, *each.sources);
  file_.emplace(where);
}

void reject_sink::add(const io::source& from, const reject& error) {
  if (file_) file_->add(from, error);
  const py::object made = to_python(error);
  made.attr("source") = py::module_::import("os").attr("fsdecode")(py::bytes(from.path));
  made.attr("line") = error.line;
  made.attr("text") = py::bytes(error.text);
  on_reject_(made);
}

void reject_sink::add_unknown(const unknown_card& card) {
  if (file_) file_->add(card);
  const py::object made = to_python(card.error);
  made.attr("text") = py::bytes(card.error.text);
  made.attr("rows") = card.rows;
  made.attr("total") = py::module_::import("decimal").attr("Decimal")(card.total);
  on_reject_(made);
}

void reject_sink::close() {
  if (file_) file_->close();
  file_.reset();
}

io::source_reject_handler posting_to(reject_sink* sink, job::channel& channel) {
  return [sink, &channel](const io::source& from, const reject& error) {
    channel.post([=] { sink->add(from, error); }, memory_of(error));
  };
}

void post_unknown(reject_sink* sink, job::channel& channel, const unknown_card& card) {
  channel.post([=] { sink->add_unknown(card); }, memory_of(card.error));
}

void bind_rejects(py::module_& module) {
  py::class_<reject_sink>(module, "RejectSink")
      .def(py::init<py::object, const std::optional<std::string>&, const std::vector<file_list>&>())
      .def("close", &reject_sink::close);
  py::class_<reject_limit>(module, "RejectLimit")
      .def(py::init(&limit_of))
      .def("is_hopeless", &reject_limit::is_hopeless)
      .def("breach", [](const reject_limit& self, std::uint64_t lines, std::uint64_t parsed, std::uint64_t rejected) {
        return self.breach({.lines = lines, .parsed = parsed, .rejected = rejected});
      });
}

}  // namespace logweld::python
