#include "io/source_queue.hpp"

#include <utility>

namespace logweld::io {

void source_queue::slot::read(byte_buffer& out, text_context& context) {
  if (failure) std::rethrow_exception(failure);
  if (has_ended) return;
  if (!text) text = std::make_unique<source_text>(from, context);
  const std::size_t before = out.size();
  text->read(out);
  has_ended = out.size() == before;
  if (has_ended) text.reset();
}

const source* source_queue::advance() {
  {
    const std::scoped_lock lock(choosing_);
    if (upcoming_.empty() && unopened_.empty()) return nullptr;
    if (upcoming_.empty()) add_upcoming();
    current_ = std::move(upcoming_.front());
    upcoming_.pop_front();
  }
  // A thread may be reading ahead in it, and no other can start to.
  const std::scoped_lock wait(current_->busy);
  return &current_->from;
}

std::string_view source_queue::read(byte_buffer& out) {
  context_.check_going_on();
  const std::size_t before = out.size();
  if (current_->ahead.empty()) {
    current_->read(out, context_);
  } else {
    out.append(current_->ahead.front().view());
    current_->ahead.pop_front();
    --reads_ahead_;
  }
  return out.view().substr(before);
}

bool source_queue::read_ahead() {
  if (reads_ahead_ * context_.settings.size >= most_bytes_ahead) return false;
  std::unique_lock<std::mutex> busy;
  slot* const later = claim(busy);
  if (later == nullptr) return false;
  try {
    byte_buffer text;
    later->read(text, context_);
    if (later->has_ended) return true;
    later->ahead.push_back(std::move(text));
    ++reads_ahead_;
  } catch (...) {
    later->failure = std::current_exception();
    later->has_ended = true;
  }
  return !later->failure;
}

void source_queue::add_upcoming() {
  upcoming_.push_back(std::make_unique<slot>(unopened_.front()));
  unopened_ = unopened_.subspan(1);
}

source_queue::slot* source_queue::claim(std::unique_lock<std::mutex>& busy) {
  constexpr std::size_t most_upcoming = 256;
  const std::scoped_lock lock(choosing_);
  for (std::size_t i = 0; i < most_upcoming; ++i) {
    if (i == upcoming_.size()) {
      // A plain file is read as quickly as it would be copied, and a pipe may block.
      if (unopened_.empty() || !unopened_[0].id || compression_of(unopened_[0].path) == compression::none) break;
      add_upcoming();
    }
    std::unique_lock attempt(upcoming_[i]->busy, std::try_to_lock);
    if (!attempt || upcoming_[i]->has_ended) continue;
    busy = std::move(attempt);
    return upcoming_[i].get();
  }
  return nullptr;
}

}  // namespace logweld::io
