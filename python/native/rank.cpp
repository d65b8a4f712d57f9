// Ranking files of card rows.
#include "native/rank.hpp"

#include <optional>
#include <variant>

#include "logweld/io/card_files.hpp"
#include "native/job.hpp"
#include "native/rejects.hpp"
#include "native/text.hpp"

namespace logweld::python {
namespace {

struct shared_table {
  std::shared_ptr<const customer_table> table;
};

using any_customers = std::variant<std::monostate, shared_table, customer_store>;

shared_table table_of_files(const file_list& files, const option_pairs& pairs) {
  return run_job([=, options = customer_options::of(read_options<spending_options>(pairs))](job::channel& channel) {
    auto table = std::make_shared<customer_table>();
    io::load_customers(*files.sources, *table, options, channel.stop());
    return shared_table{std::move(table)};
  });
}

shared_table table_of_items(const py::iterable& items) {
  auto table = std::make_shared<customer_table>();
  for (const py::handle item : items) {
    const auto [card, customer] = item.cast<std::pair<py::object, py::object>>();
    table->add(view_of(to_utf8(card)), view_of(to_utf8(customer)));
    check_signals();
  }
  return {std::move(table)};
}

py::tuple rank_files(const file_list& files, const option_pairs& pairs, const any_customers& customers,
                     reject_sink* rejects, std::size_t threads) {
  const auto [ranked, account] = run_job([=, options = read_options<spending_options>(pairs)](job::channel& channel) {
    const auto* const table = std::get_if<shared_table>(&customers);
    const auto* const store = std::get_if<customer_store>(&customers);
    const auto source = store != nullptr ? store->connect(channel.stop()) : nullptr;
    card_totals cards(options.total_scale());
    counters counts = io::total_files(*files.sources, options, cards, {.on_reject = posting_to(rejects, channel)},
                                      threads, channel.stop());
    if (table == nullptr && !source) return std::pair(std::make_shared<ranking>(ranking::of_cards(cards)), counts);

    auto made = std::make_shared<ranking>(cards.scale());
    const card_totals unknown = source ? made->add(cards, *source) : made->add(cards, *table->table);
    reject_unknown_cards(unknown, counts, [&](const unknown_card& card) { post_unknown(rejects, channel, card); });
    return std::pair(made, counts);
  });
  return py::make_tuple(shared_ranking{ranked}, to_python(account));
}

/// Each total is text in major units.
py::list top_of(const shared_ranking& self, std::size_t count) {
  py::list best;
  for (const customer_total& each : run_job([=](job::channel& /*channel*/) { return self.totals->top(count); })) {
    best.append(py::make_tuple(each.customer, format_amount(each.total, self.totals->scale())));
    check_signals();
  }
  return best;
}

}  // namespace

void bind_rank(py::module_& module) {
  py::class_<shared_table>(module, "CustomerTable")
      .def_static("of_files", table_of_files)
      .def_static("of_items", table_of_items);
  py::class_<shared_ranking>(module, "Ranking")
      .def("__len__", [](const shared_ranking& self) { return self.totals->size(); })
      .def("top", top_of);
  module.def("rank_files", rank_files);
  module.def("check_spending", [](const option_pairs& pairs) {
    const auto options = read_options<spending_options>(pairs);
    io::check_options(options);
    return options.total_scale();
  });
}

}  // namespace logweld::python
