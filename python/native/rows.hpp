// The input of a batch, from whatever Python gives.
#pragma once

#include <string_view>
#include <vector>

#include "logweld/text_rows.hpp"
#include "native/module.hpp"

namespace logweld::python {

/// Keeps the text alive. It is made and destroyed with the GIL, and its rows are read without.
class python_rows {
 public:
  /// An Arrow array or stream, a str or bytes of lines, or an iterable of str, bytes and None.
  explicit python_rows(py::handle source);

  /// Once. Reading them throws what a signal's handler raises.
  text_rows take() { return std::move(rows_); }

 private:
  text_rows open(py::handle source);
  std::string_view keep(py::handle text);

  py::list owners_;
  std::vector<std::string_view> views_;
  bool has_str_ = false;
  text_rows rows_;
};

}  // namespace logweld::python
