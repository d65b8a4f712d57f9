// Customers, for an engine that joins them to the cards itself.
#include <optional>

#include "logweld/batches.hpp"
#include "native/batches.hpp"
#include "native/job.hpp"
#include "native/rank.hpp"
#include "native/rows.hpp"

namespace logweld::python {
namespace {

/// A column of a table of customers, as customer_table would hold it. `read(row, text, error)` is false for a bad one.
template <class Read>
py::tuple clean_column(py::handle source, Read read) {
  python_rows rows(source);
  const auto add = [read, error = reject()](std::string_view row, detail::arrow_column& column) mutable {
    std::string_view text;
    if (!read(row, text, error)) throw std::invalid_argument("in `customers`, " + detail::without_card_advice(error));
    column.add_text(text);
    return static_cast<const reject*>(nullptr);
  };
  return gather([&] { return detail::convert_each(rows.take(), {"text"}, {}, add); });
}

py::tuple clean_cards(py::handle source) {
  return clean_column(source, [memory = detail::card_digits()](auto row, auto& card, reject& error) mutable {
    return detail::read_card(row, false, memory, card, error);
  });
}

py::tuple clean_customers(py::handle source) {
  return clean_column(source, [](std::string_view row, std::string_view& name, reject& error) {
    name = detail::trim_padding(row);
    return detail::check_customer(name, error);
  });
}

std::vector<std::optional<std::string>> find_in_store(const customer_store& store,
                                                      const std::vector<std::string>& cards) {
  return run_job([=](job::channel& channel) {
    const auto source = store.connect(channel.stop());
    const std::vector<std::string_view> asked(cards.begin(), cards.end());
    std::vector<std::string_view> found(asked.size());
    source->find(asked, found);
    std::vector<std::optional<std::string>> customers;
    customers.reserve(found.size());
    for (const std::string_view each : found)
      customers.push_back(each.empty() ? std::nullopt : std::optional(std::string(each)));
    return customers;
  });
}

}  // namespace

void bind_customers(py::module_& module) {
  py::class_<customer_store>(module, "CustomerStore").def("find", find_in_store);
  module.def("clean_cards", clean_cards);
  module.def("clean_customers", clean_customers);
}

}  // namespace logweld::python
