#include "logweld/io/sources.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "io/file.hpp"

namespace logweld::io {
namespace {

struct stat status_of(const std::string& path) {
  if (path == "-") return file::standard(STDIN_FILENO).status();
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) throw fmt::system_error(errno, "cannot open {:?}", path);
  return status;
}

void add_file(const std::string& path, const struct stat& status, std::vector<source>& found) {
  source& added = found.emplace_back(source{.path = path, .id = id_of(status)});
  if (added.id) added.size = static_cast<std::uint64_t>(status.st_size);
}

std::vector<std::string> visible_entries(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with('_') && !name.starts_with('.')) paths.push_back(entry->path());
  }
  if (error) throw fmt::system_error(error.value(), "cannot list {:?}", folder);
  std::ranges::sort(paths);
  return paths;
}

// A loop of links ends the recursion with ELOOP.
void add_folder(const std::string& folder, std::vector<source>& found) {
  for (const std::string& path : visible_entries(folder)) {
    const struct stat status = status_of(path);
    if (S_ISDIR(status.st_mode)) {
      add_folder(path, found);
    } else if (S_ISREG(status.st_mode)) {
      add_file(path, status, found);
    } else {
      throw std::runtime_error(fmt::format("{:?} is not a regular file; name the files to read", path));
    }
  }
}

void add_path(const std::string& path, std::vector<source>& found) {
  refuse_nul(path);
  const struct stat status = status_of(path);
  if (path == "-" || !S_ISDIR(status.st_mode)) return add_file(path, status, found);
  const std::size_t before = found.size();
  add_folder(path, found);
  if (found.size() == before) {
    throw std::runtime_error(fmt::format("{:?} has no files, apart from names that start with _ or a dot", path));
  }
}

}  // namespace

std::vector<source> find_sources(std::span<const std::string> paths) {
  std::vector<source> found;
  if (paths.empty()) add_path("-", found);
  for (const std::string& path : paths) add_path(path, found);
  return found;
}

}  // namespace logweld::io
