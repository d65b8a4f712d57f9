// The options for each chunk of a job's log files, whose separators may differ.
#pragma once

#include <string>

#include "io/chunk_reader.hpp"
#include "logweld/log_options.hpp"
#include "logweld/separator_finder.hpp"

namespace logweld::io {

class log_plan {
 public:
  /// Throws option_error.
  explicit log_plan(const log_options& given);

  /// The options before any file is seen, for the text as it is read.
  const log_options& options() const { return options_; }

  /// Must see each chunk as it is read, and may extend it. Sets the separator of `theirs` to the chunk's, and returns
  /// whether that changed it. Throws option_error.
  bool follow(chunk& latest, chunk_reader& reader, log_options& theirs);

 private:
  bool should_wait(const chunk& latest) const;

  log_options options_;
  separator_finder finder_;
  std::string separator_;
};

}  // namespace logweld::io
