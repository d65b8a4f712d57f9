// The input files of a call.
#pragma once

#include <memory>
#include <vector>

#include "logweld/io/sources.hpp"

namespace logweld::python {

/// Files that were found once, so that each pass reads the same ones.
struct file_list {
  std::shared_ptr<const std::vector<io::source>> sources;
};

}  // namespace logweld::python
