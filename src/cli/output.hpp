// The files that the command writes.
#pragma once

#include <string>

#include "io/destination.hpp"
#include "io/output_file.hpp"

namespace logweld::cli {

/// An output that appears whole or not at all. A device, a pipe or a standard stream is just written.
class atomic_output {
 public:
  explicit atomic_output(io::destination where);
  atomic_output(const atomic_output&) = delete;
  atomic_output& operator=(const atomic_output&) = delete;
  ~atomic_output();

  io::output_file& file() { return file_; }

  void commit() { commit_as(where_); }

  /// Leaves the destination as it was, and puts what was written in `other`.
  void commit_as(const io::destination& other);

 private:
  io::file open();

  io::destination where_;
  std::string temporary_;  ///< Empty if there is none.
  io::output_file file_;
};

/// Makes the signals that end the program remove its temporary files first.
void clean_up_on_signals();

}  // namespace logweld::cli
