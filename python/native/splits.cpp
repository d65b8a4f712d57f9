// Ranking's steps, for an engine that cuts files into splits and adds up their results itself.
#include "logweld/batches.hpp"
#include "logweld/first_rows.hpp"
#include "logweld/option_pairs.hpp"
#include "native/batches.hpp"
#include "native/capsules.hpp"
#include "native/rank.hpp"
#include "native/rejects.hpp"
#include "native/rows.hpp"

namespace logweld::python {
namespace {

py::tuple resolve_file(const option_pairs& pairs, std::string_view start) {
  const spending_options decided = resolve_first_rows(read_options<spending_options>(pairs), start);
  py::list encoded;
  for (const auto& [name, value] : to_pairs(decided)) encoded.append(py::make_tuple(name, py::bytes(value)));
  return py::make_tuple(encoded, decided.skip);
}

/// Adds rows from the middle of a file, and returns `(reason, offset, detail, text)` for each bad one.
py::list add_split_rows(card_totals& totals, const option_pairs& pairs, py::handle source) {
  spending_parser parser(read_options<spending_options>(pairs));
  python_rows owner(source);
  text_rows rows = owner.take();
  py::list rejects;
  const reject_handler keep = [&](const reject& error) {
    rejects.append(py::make_tuple(to_string(error.reason), error.offset, error.detail, py::bytes(error.text)));
  };
  byte_buffer lines;
  for (auto some = rows.take(); !some.empty(); some = rows.take(), lines.clear()) {
    for (const std::string_view row : some) {
      lines.append(row);
      lines.append("\n");
    }
    parser.add(lines.view(), totals, keep, {.starts = false, .ends = false});
  }
  return rejects;
}

record_batch batch_of_totals(const card_totals& totals) {
  using detail::type_id;
  const detail::field total{.name = "total", .type = type_id::decimal, .precision = 38, .scale = totals.scale()};
  const detail::field type{.type = type_id::record, .children = {{"card"}, total, {"rows", type_id::int64}}};
  detail::arrow_column batch(type);
  batch.grow_valid(totals.size());
  totals.for_each([&, &columns = batch.children()](const card_total& each) {
    columns[0].add_text(each.card);
    *columns[1].grow_valid<amount_sum>(1) = each.total;
    *columns[2].grow_valid<std::uint64_t>(1) = each.rows;
  });
  return {shared_schema(detail::export_schema(type, {})), shared_arrow(batch.take(false))};
}

/// Totals are in minor units.
shared_ranking ranking_of_totals(std::size_t scale, const std::vector<std::string_view>& names,
                                 const std::vector<std::int64_t>& totals, bool of_cards) {
  card_totals cards(scale);
  ranking customers(scale);
  for (std::size_t i = 0; i < names.size(); ++i)
    of_cards ? cards.add({names[i], totals.at(i)}) : customers.add(names[i], totals.at(i));
  return {std::make_shared<ranking>(of_cards ? ranking::of_cards(cards) : std::move(customers))};
}

}  // namespace

void bind_splits(py::module_& module) {
  module.attr("first_lines_needed") = first_lines_needed;
  module.attr("amount_limit") = amount_limit;
  py::class_<card_totals>(module, "CardTotals")
      .def(py::init<std::size_t>())
      .def("__len__", &card_totals::size)
      .def("add_rows", add_split_rows)
      .def("to_batch", batch_of_totals);
  module.def("resolve_file", resolve_file);
  module.def("ranking_of_totals", ranking_of_totals);
}

}  // namespace logweld::python
