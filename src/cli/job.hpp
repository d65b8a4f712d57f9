// What a command that reads lines has around its own work: inputs, outputs, rejects, progress and the exit status.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/output.hpp"
#include "cli/reject_log.hpp"
#include "logweld/counters.hpp"
#include "logweld/io/sources.hpp"
#include "logweld/reject_limit.hpp"

namespace logweld::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_incomplete = 1;
inline constexpr int exit_error = 2;

struct job_options {
  std::vector<std::string> inputs;
  std::string output = "-";
  std::optional<std::string> rejects;
  std::optional<std::string> stats;
  std::optional<reject_limit> max_rejects;
  std::size_t threads = 0;
  bool hadoop_counters = false;
};

class job {
 public:
  /// Checks every path, and only then opens the outputs.
  explicit job(const job_options& options, std::span<const io::source> other_inputs = {});

  std::span<const io::source> sources() const { return sources_; }

  io::output_file& results() { return output_.file(); }
  io::compression packing() const { return where_.output.packing; }
  bool writes_to_terminal() const { return where_.output.is_terminal(); }
  reject_log& rejects() { return rejects_; }
  void advance(std::uint64_t bytes_read);

  /// Completes the rejects. False if there are too many for the run to succeed.
  bool close_rejects(const counters& counts);

  /// Completes the outputs, prints the summary and returns the exit status.
  int finish(const counters& counts);

 private:
  struct destinations {
    destinations(const job_options& options, std::span<const io::source> inputs,
                 std::span<const io::source> other_inputs);

    io::destination output;
    std::optional<io::destination> partial, rejects, stats;
  };

  reject_limit limit_;
  bool has_own_limit_;
  bool hadoop_counters_;
  std::vector<io::source> sources_;
  destinations where_;
  atomic_output output_;
  std::optional<atomic_output> stats_;
  progress_bar progress_;
  reject_log rejects_;
};

}  // namespace logweld::cli
