// Where an output goes, and whether it may go there.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/file.hpp"
#include "io/output_file.hpp"
#include "logweld/io/sources.hpp"

namespace logweld::io {

/// It is found without being touched.
struct destination {
  /// "-" is standard output. `label` names it in messages.
  destination(std::string_view label, const std::string& given);

  std::string option;
  std::filesystem::path path;  ///< With links resolved.
  compression packing;
  std::optional<int> stream;          ///< Standard output or error, under any name.
  std::optional<struct stat> status;  ///< If it exists.

  /// Whether it is, or will be, a regular file that we open by name.
  bool is_own_file() const { return !stream && (!status || S_ISREG(status->st_mode)); }

  bool is_terminal() const { return stream && ::isatty(*stream) == 1; }
};

/// Throws if an output would overwrite an input or another output.
void check_distinct(std::span<const destination> outputs, std::span<const source> inputs);

/// A file is emptied, and a new one gets `mode`.
file open_in_place(const destination& where, mode_t mode);

/// The same, and only its owner may read it.
output_file open_private(const destination& where);

}  // namespace logweld::io
