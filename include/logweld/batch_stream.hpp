// The output of Arrow batches.
#pragma once

#include <cerrno>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/arrow.hpp"
#include "logweld/counters.hpp"
#include "logweld/detail/row_converter.hpp"
#include "logweld/text_rows.hpp"

namespace logweld {

/// Record batches with one row for each row of the input, in order, made as they are asked for.
///
/// The last column is `reject`: null for a good row, and else its `reason`, `offset` and `detail`. The other columns
/// are then null. A null row is `blank`. Copies share one position, and only one thread at a time may use them.
class batch_stream {
 public:
  batch_stream(text_rows rows, std::unique_ptr<detail::row_converter> converter)
      : state_(std::make_shared<state>(state{std::move(rows), std::move(converter)})) {}

  arrow_schema schema() const { return state_->converter->schema(); }

  /// Empty at the end. A batch may outlive the stream, and be released on any thread. Once this has thrown it always
  /// does, so that no row goes missing unnoticed.
  arrow_array next() {
    if (state_->failure) std::rethrow_exception(state_->failure);
    try {
      return state_->next();
    } catch (...) {
      state_->failure = std::current_exception();
      throw;
    }
  }

  /// Of the rows so far.
  counters counts() const { return state_->converter->counts(); }

  /// The columns and members that no row so far had, such as `items.price`. They are usually misspelt.
  std::vector<std::string> unmatched_columns() const { return state_->converter->unmatched_columns(); }

  /// A copy, for an Arrow consumer.
  arrow_stream share() const {
    ArrowArrayStream made{.get_schema = answer<ArrowSchema, &batch_stream::schema>,
                          .get_next = answer<ArrowArray, &batch_stream::next>,
                          .get_last_error = [](ArrowArrayStream* self) { return of(self).last_error_; },
                          .release = detail::release_by_deleting<batch_stream>,
                          .private_data = new batch_stream(*this)};
    return arrow_stream(&made);
  }

 private:
  struct state {
    text_rows rows;
    std::unique_ptr<detail::row_converter> converter;
    std::span<const std::string_view> waiting{};
    std::exception_ptr failure{};
    bool is_new = true;

    arrow_array next() {
      while (!waiting.empty() || !(waiting = rows.take()).empty()) {
        converter->add_some(waiting);
        if (std::exchange(is_new, false)) converter->expect(waiting.size() + rows.rows_at_hand());
        if (converter->is_full()) return converter->take(true);
      }
      converter->check_end();
      return converter->take(false);
    }
  };

  static batch_stream& of(ArrowArrayStream* shared) { return *static_cast<batch_stream*>(shared->private_data); }

  template <class Struct, auto Make>
  static int answer(ArrowArrayStream* shared, Struct* out) noexcept {
    batch_stream& self = of(shared);
    try {
      (self.*Make)().move_to(out);
      return 0;
    } catch (const std::bad_alloc&) {
      self.last_error_ = "out of memory";
      return ENOMEM;
    } catch (const std::exception& error) {
      self.state_->failure = std::current_exception();
      self.last_error_ = error.what();
      return EIO;
    }
  }

  std::shared_ptr<state> state_;
  const char* last_error_ = nullptr;  ///< The state's `failure` keeps it alive.
};

}  // namespace logweld
