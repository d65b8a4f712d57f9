#include "io/destination.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <utility>

namespace logweld::io {
namespace {

bool same_file(const struct stat& a, const struct stat& b) { return a.st_dev == b.st_dev && a.st_ino == b.st_ino; }

/// Also follows a link to a file that does not exist yet.
std::filesystem::path resolved(std::filesystem::path path) {
  while (std::filesystem::is_symlink(path)) path = path.parent_path() / std::filesystem::read_symlink(path);
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

}  // namespace

destination::destination(std::string_view label, const std::string& given)
    : option(label), path(given), packing(compression_of(given)) {
  if (given.empty()) throw std::runtime_error(fmt::format("{} needs a file name", option));
  refuse_nul(given);
  if (given == "-") {
    status = file::standard(STDOUT_FILENO).status();
  } else if (struct stat found{}; ::stat(given.c_str(), &found) == 0) {
    status = found;
  } else if (errno != ENOENT) {
    throw fmt::system_error(errno, "cannot open {:?}", given);
  }
  // Opening /dev/stderr anew would empty the file that it is redirected to.
  for (const int standard : {STDERR_FILENO, STDOUT_FILENO}) {
    if (status && same_file(*status, file::standard(standard).status())) stream = standard;
  }
  if (is_own_file()) path = resolved(path);
}

void check_distinct(std::span<const destination> outputs, std::span<const source> inputs) {
  for (const destination& output : outputs) {
    const std::optional<file_id> id = output.status ? id_of(*output.status) : std::nullopt;
    if (const auto input = std::ranges::find(inputs, id, &source::id); id && input != inputs.end()) {
      throw std::runtime_error(fmt::format("{} would write to the input {:?}", output.option, input->path));
    }
    for (const destination& earlier : std::span(outputs.data(), &output)) {
      if (output.is_own_file() && earlier.path == output.path) {
        throw std::runtime_error(fmt::format("{} and {} name the same file", earlier.option, output.option));
      }
    }
  }
}

file open_in_place(const destination& where, mode_t mode) {
  return where.stream ? file::standard(*where.stream) : file::open(where.path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

output_file open_private(const destination& where) {
  constexpr mode_t owner_only = S_IRUSR | S_IWUSR;
  file opened = open_in_place(where, owner_only);
  if (where.is_own_file()) opened.set_mode(owner_only);
  return {std::move(opened), where.packing};
}

}  // namespace logweld::io
