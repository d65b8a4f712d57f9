#include "cli/reject_log.hpp"

#include <fmt/format.h>

namespace logweld::cli {

void reject_log::add(const io::source& from, const reject& error) {
  const bool is_shown = count(error.reason, 1);
  if (!is_shown && !file_) return;
  reject spelled = error;
  spelled.detail = with_flags(error.detail);
  if (is_shown) say(fmt::format("{}:{}: {}", from.name(), error.line, spelled));
  if (file_) file_->add(from, spelled);
}

void reject_log::add_unknown(const unknown_card& card) {
  unknown_card spelled = card;
  spelled.error.detail = with_flags(card.error.detail);
  if (count(card.error.reason, card.rows)) say(fmt::format("{}: {}", card.error.reason, spelled.error.detail));
  if (file_) file_->add(spelled);
}

bool reject_log::count(reason why, std::uint64_t lines) {
  constexpr std::uint64_t shown = 5;
  by_reason_[why] += lines;
  if (++count_ > shown) return false;
  progress_.erase();
  return true;
}

void reject_log::flush() {
  if (file_) file_->flush();
}

void reject_log::close() {
  if (file_) file_->close();
  file_.reset();
}

std::string reject_log::tally() const {
  std::string text;
  for (const auto& [why, count] : by_reason_) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, why);
  return text;
}

}  // namespace logweld::cli
