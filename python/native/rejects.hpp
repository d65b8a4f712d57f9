// Bad lines, on their way to Python and to the reject file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/reject_file.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/result.hpp"
#include "logweld/unknown_cards.hpp"
#include "native/files.hpp"
#include "native/job.hpp"
#include "native/module.hpp"

namespace logweld::python {

py::object to_python(const reject& error);

[[noreturn]] void raise_reject(const reject& error);

/// Its calls need the GIL.
class reject_sink {
 public:
  /// `on_reject` is given each Reject, after it has gone to the file at `path`, which must be none of `inputs`.
  reject_sink(py::object on_reject, const std::optional<std::string>& path, const std::vector<file_list>& inputs);

  void add(const io::source& from, const reject& error);
  void add_unknown(const unknown_card& card);
  void close();

 private:
  py::object on_reject_;
  std::optional<io::reject_file> file_;
};

// For a job's work. `sink` need only last as long as the job's caller runs its steps.
io::source_reject_handler posting_to(reject_sink* sink, job::channel& channel);
void post_unknown(reject_sink* sink, job::channel& channel, const unknown_card& card);

}  // namespace logweld::python
