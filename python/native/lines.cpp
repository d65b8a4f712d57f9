// The five classes. A one-line call holds the GIL from start to end, and a batch has a parser of its own, so threads
// may share an object.
#include <string_view>

#include "logweld/batches.hpp"
#include "logweld/columns.hpp"
#include "logweld/log_record.hpp"
#include "native/batches.hpp"
#include "native/rejects.hpp"
#include "native/rows.hpp"
#include "native/text_method.hpp"

namespace logweld::python {
namespace {

template <class Options>
bool has_other_encoding(const Options& options) {
  if constexpr (requires { options.encoding; }) return !detail::means_utf8(options.encoding);
  return false;
}

template <class Options, class Object>
struct configured {
  explicit configured(const option_pairs& pairs) : options(read_options<Options>(pairs)), object(options) {}

  const Options options;
  Object object;
  const bool decodes = has_other_encoding(options);
};

using log_handle = configured<log_options, log_parser>;
using split_handle = configured<split_options, splitter>;
using time_handle = configured<time_options, time_parser>;
using merge_handle = configured<merge_options, json_merger>;
using card_handle = configured<card_options, card_extractor>;

template <class T>
T value_of(const result<T>& outcome) {
  if (!outcome) raise_reject(outcome.error());
  return *outcome;
}

template <class Text>
Text line_to_json(log_handle& self, std::string_view line) {
  return value_of(self.object.parse(line)).json();
}

py::list split_line(split_handle& self, std::string_view line) {
  // Made first, since it may start a collection, which lets other threads in.
  py::list fields;
  for (const std::string_view field : value_of(self.object.split_text(line))) fields.append(py::str(field));
  return fields;
}

py::int_ parse_time(time_handle& self, std::string_view text) { return value_of(self.object.parse(text)); }

py::str merge_pair(merge_handle& self, std::string_view first, std::string_view second) {
  return value_of(self.object.merge(first, second));
}

py::str extract_card(card_handle& self, std::string_view row) { return value_of(self.object.extract(row)); }

/// pybind11's own conversion would pass on an object that was never initialised.
template <class Handle>
const auto& options_of(py::handle self) {
  if (!py::isinstance<Handle>(self)) throw py::type_error("the object is not of this method's class");
  return object_of<Handle>(self.ptr()).options;
}

/// `Convert(text_rows, options)` gives a batch_stream.
template <class Handle, auto Convert>
py::tuple convert(py::handle self, py::handle source) {
  const auto& options = options_of<Handle>(self);
  python_rows rows(source);
  return gather([&] { return Convert(rows.take(), options); });
}

batch_stream rows_to_json(text_rows rows, const log_options& options) { return to_json(std::move(rows), options); }

py::tuple rows_to_columns(py::handle self, py::handle source, const option_pairs& columns) {
  const auto& options = options_of<log_handle>(self);
  python_rows rows(source);
  return gather([&] { return to_columns(rows.take(), options, read_options<column_options>(columns)); });
}

std::string schema_of_rows(py::handle self, py::handle source) {
  const auto& options = options_of<log_handle>(self);
  python_rows owner(source);
  const py::gil_scoped_release released;
  text_rows rows = owner.take();
  rows.check_encoding(options.encoding);
  schema_finder finder(options);
  for (auto some = rows.take(); !some.empty(); some = rows.take()) finder.add(some);
  return finder.ddl();
}

py::tuple merge_rows(py::handle self, py::handle first, py::handle second) {
  const auto& options = options_of<merge_handle>(self);
  python_rows firsts(first);
  python_rows seconds(second);
  return gather([&] { return to_merged(firsts.take(), seconds.take(), options); });
}

template <class Handle>
py::class_<Handle> bind_class(py::module_& module, const char* name) {
  return py::class_<Handle>(module, name).def(py::init<const option_pairs&>());
}

}  // namespace

void bind_lines(py::module_& module) {
  auto logs = bind_class<log_handle>(module, "LogParser");
  text_method<line_to_json<py::str>>::bind(logs, "to_json", "line", "Return the merged object, or raise Reject.");
  text_method<line_to_json<py::bytes>>::bind(logs, "to_json_bytes", "line", "Like to_json, but return UTF-8.");
  logs.def("_to_json", convert<log_handle, rows_to_json>)
      .def("_to_columns", rows_to_columns)
      .def("_infer_schema", schema_of_rows);

  auto splits = bind_class<split_handle>(module, "Splitter");
  text_method<split_line>::bind(splits, "split", "line", "Return the fields, or raise Reject.");
  splits.def("_split", convert<split_handle, to_fields>);

  auto times = bind_class<time_handle>(module, "TimeParser");
  text_method<parse_time>::bind(times, "parse", "text", "Return epoch milliseconds, or raise Reject.");
  times.def("_parse", convert<time_handle, to_times>);

  auto merges = bind_class<merge_handle>(module, "JsonMerger");
  text_method<merge_pair>::bind(merges, "merge", "first, second", "Return one compact object, or raise Reject.");
  merges.def("_merge", merge_rows);

  auto cards = bind_class<card_handle>(module, "CardExtractor");
  text_method<extract_card>::bind(cards, "extract", "row", "Return the card's letters and digits, or raise Reject.");
  cards.def("_extract", convert<card_handle, to_cards>);
}

}  // namespace logweld::python
