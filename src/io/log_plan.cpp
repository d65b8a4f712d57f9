#include "io/log_plan.hpp"

namespace logweld::io {

log_plan::log_plan(const log_options& given) : options_(as_read(given)), finder_(options_) {}

bool log_plan::follow(chunk& latest, chunk_reader& reader, log_options& theirs) {
  if (latest.starts) finder_.restart();
  if (!finder_.has_rows()) {
    finder_.add(latest.lines.view());
    while (should_wait(latest)) finder_.add(reader.extend(latest));
    try {
      separator_ = finder_.separator();
    } catch (const option_error& error) {
      throw option_error(error, latest.from->name());
    }
  }
  if (theirs.separator_or_default() == separator_) return false;
  theirs.separator = separator_;
  return true;
}

bool log_plan::should_wait(const chunk& latest) const {
  constexpr std::size_t enough = std::size_t{4} << 20U;
  if (!finder_.wants_more() || !finder_.has_rows() || latest.ends) return false;
  // A line from a pipe must come out promptly, so there the first lines that tell decide.
  if (finder_.has_answer()) return latest.from->id && latest.lines.size() < enough;
  return latest.lines.size() < most_gathered;
}

}  // namespace logweld::io
