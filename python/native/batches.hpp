// Running a batch to its end, without the GIL.
#pragma once

#include <functional>

#include "logweld/batch_stream.hpp"
#include "native/module.hpp"

namespace logweld::python {

/// Gives the schema, the record batches, the counters and the unmatched columns. `open` too runs without the GIL.
py::tuple gather(const std::function<batch_stream()>& open);

}  // namespace logweld::python
