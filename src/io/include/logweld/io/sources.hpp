// Which files a job reads.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "logweld/result.hpp"

namespace logweld::io {

/// A regular file's device and inode, which tell it from others under any name.
using file_id = std::pair<std::uint64_t, std::uint64_t>;

struct source {
  std::string path;  ///< "-" is standard input.
  // Only regular files have these.
  std::optional<std::uint64_t> size{};
  std::optional<file_id> id{};

  bool can_be_read_again() const { return id && path != "-"; }

  /// For messages: safe to print.
  std::string name() const { return path == "-" ? "standard input" : detail::escaped(path); }
};

/// The reject's `line` counts within its source.
using source_reject_handler = std::function<void(const source&, const reject&)>;

/// Is given the bytes of input that are done. May be left empty.
using progress_handler = std::function<void(std::uint64_t)>;

/// No path, or "-", is standard input. A folder gives its files, recursively and in name order, without those whose
/// names start with `_` or `.`. Throws std::runtime_error for a missing path or a folder with no files.
std::vector<source> find_sources(std::span<const std::string> paths);

}  // namespace logweld::io
