// From our own Arrow arrays to plain Python objects, for callers that have no Arrow library.
#pragma once

#include "logweld/arrow_abi.h"
#include "native/module.hpp"

namespace logweld::python {

/// Maps and structs are dicts, and timestamps are datetimes in UTC.
py::list to_values(const ArrowSchema& type, const ArrowArray& array);

}  // namespace logweld::python
