#include "native/values.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "logweld/amount.hpp"
#include "logweld/detail/field.hpp"
#include "logweld/detail/text.hpp"

namespace logweld::python {
namespace {

using detail::type_id;

class value_reader {
 public:
  value_reader(const ArrowSchema& type, const ArrowArray& array) : format_(type.format), array_(array) {
    for (std::int64_t i = 0; i < type.n_children; ++i) {
      names_.emplace_back(type.children[i]->name);
      children_.push_back(value_reader(*type.children[i], *array.children[i]).read());
    }
  }

  py::list read() const {
    const auto is_this = [&](const detail::type_facts& each) { return format_.starts_with(each.arrow_format); };
    switch (static_cast<type_id>(std::ranges::find_if(detail::all_types, is_this) - detail::all_types.begin())) {
      case type_id::string:
        return each([&](std::size_t i) { return py::str(buffer(2) + start(i), start(i + 1) - start(i)); });
      case type_id::boolean:
        return each([&](std::size_t i) { return py::bool_(bit(1, i)); });
      case type_id::int8:
        return numbers<std::int8_t>();
      case type_id::int16:
        return numbers<std::int16_t>();
      case type_id::int32:
        return numbers<std::int32_t>();
      case type_id::int64:
        return numbers<std::int64_t>();
      case type_id::float32:
        return numbers<float>();
      case type_id::float64:
        return numbers<double>();
      case type_id::decimal:
        return decimals();
      case type_id::date:
        return since<std::int32_t>(calendar("date")(1970, 1, 1), calendar("timedelta")(1));
      case type_id::timestamp:
        return since<std::int64_t>(calendar("datetime")(1970, 1, 1, py::arg("tzinfo") = calendar("UTC")),
                                   calendar("timedelta")(py::arg("milliseconds") = 1));
      case type_id::array:
        return each([&](std::size_t i) { return items(i); });
      case type_id::map:
        return each([&](std::size_t i) { return map(i); });
      case type_id::record:
        return each([&](std::size_t i) { return record(i); });
    }
    std::unreachable();
  }

 private:
  static py::object calendar(const char* name) { return py::module_::import("datetime").attr(name); }

  const char* buffer(int number) const { return static_cast<const char*>(array_.buffers[number]); }
  bool bit(int number, std::size_t i) const {
    return (static_cast<unsigned char>(buffer(number)[i / 8]) >> i % 8 & 1U) != 0;
  }
  template <class Slot>
  Slot slot(std::size_t i) const {
    return detail::load<Slot>(buffer(1) + i * sizeof(Slot));
  }
  std::size_t start(std::size_t i) const { return slot<std::uint32_t>(i); }

  template <class Make>
  py::list each(const Make& make) const {
    check_signals();
    py::list values(array_.length);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = array_.null_count == 0 || bit(0, i) ? py::object(make(i)) : py::none();
    return values;
  }

  template <class Number>
  py::list numbers() const {
    return each([&](std::size_t i) { return py::cast(slot<Number>(i)); });
  }

  py::list decimals() const {
    const std::size_t scale = detail::parse_count("scale", format_.substr(format_.find(',') + 1));
    const py::object decimal = py::module_::import("decimal").attr("Decimal");
    return each([&](std::size_t i) { return decimal(format_amount(slot<amount_sum>(i), scale)); });
  }

  template <class Count>
  py::list since(const py::object& epoch, const py::object& unit) const {
    return each([&](std::size_t i) { return epoch + unit * py::int_(slot<Count>(i)); });
  }

  py::list items(std::size_t i) const {
    return children_[0][py::slice(py::int_(start(i)), py::int_(start(i + 1)), py::none())];
  }

  py::dict map(std::size_t i) const {
    py::dict made;
    for (const py::handle entry : items(i)) made[entry["key"]] = entry["value"];
    return made;
  }

  py::dict record(std::size_t i) const {
    py::dict made;
    for (std::size_t member = 0; member < names_.size(); ++member) made[names_[member]] = children_[member][i];
    return made;
  }

  std::string_view format_;
  const ArrowArray& array_;
  std::vector<py::str> names_;
  std::vector<py::list> children_;
};

}  // namespace

py::list to_values(const ArrowSchema& type, const ArrowArray& array) { return value_reader(type, array).read(); }

}  // namespace logweld::python
