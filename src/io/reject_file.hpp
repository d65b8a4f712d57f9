// The file that keeps a job's bad lines, as one JSON object each.
#pragma once

#include "io/destination.hpp"
#include "io/output_file.hpp"
#include "logweld/byte_buffer.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/result.hpp"
#include "logweld/unknown_cards.hpp"

namespace logweld::io {

class reject_file {
 public:
  /// It holds whole rows, so only its owner may read it.
  explicit reject_file(const destination& where) : file_(open_private(where)) {}

  void add(const source& from, const reject& error);
  void add(const unknown_card& card);

  /// Writes what is waiting.
  void flush();
  void close();

 private:
  void append_cause(const reject& error);
  void end_entry();

  output_file file_;
  byte_buffer waiting_;
};

}  // namespace logweld::io
