// The input of Arrow batches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "logweld/arrow.hpp"
#include "logweld/detail/arrow_text.hpp"
#include "logweld/detail/iconv.hpp"
#include "logweld/detail/lines.hpp"

namespace logweld {

/// Arrow input is string or binary, in any layout, alone or as a table's only column. Other input throws
/// std::invalid_argument, and a stream that fails std::runtime_error.
class text_rows {
 public:
  /// Each line is a row. The buffer must last as long as the rows and whatever is given them.
  explicit text_rows(std::string_view lines) : lines_(lines) {}

  /// Each view is a row, which is null if its pointer is. The views and their text must last as that buffer must.
  explicit text_rows(std::span<const std::string_view> rows) : views_(rows) {}

  text_rows(arrow_array array, const ArrowSchema& schema) : text_(schema) {
    if (!array) throw std::invalid_argument("the array was released");
    text_.check(*array);
    arrays_.push_back(std::move(array));
  }

  /// Reads arrays as they are needed, and releases each when it is done with it.
  explicit text_rows(arrow_stream stream) : stream_(std::move(stream)) {
    if (!stream_) throw std::invalid_argument("the stream was released");
    arrow_schema schema;
    check_stream(stream_->get_schema(stream_.get(), schema.get()));
    text_ = detail::arrow_text(*schema);
  }

  /// Says that the rows were decoded already, as an Arrow string's were.
  void mark_as_decoded() { is_decoded_ = true; }

  /// Throws option_error if `encoding` would decode them a second time, which would garble them.
  void check_encoding(std::string_view encoding) const {
    if ((is_decoded_ || text_.is_string()) && !detail::means_utf8(encoding)) detail::refuse_second_decoding();
  }

  /// `check` is called every thousand rows or so, and may throw to end a long call.
  void set_checkpoint(std::function<void()> check) { checkpoint_ = std::move(check); }

  /// Removes some rows, or none at the end. They last until the next call. A null row has a null pointer.
  std::span<const std::string_view> take() {
    if (!lines_.empty()) return take_lines(lines_);
    if (!views_.empty()) return take_views(views_);
    while (!arrays_.empty() || fetch()) {
      if (const auto rows = take_rows(*arrays_.front(), taken_); !rows.empty()) return rows;
      arrays_.pop_front();
      taken_ = 0;
    }
    return {};
  }

  /// How many of the rows that are left it knows of without reading any.
  std::size_t rows_at_hand() const { return arrays_.empty() ? views_.size() : text_.check(*arrays_.front()) - taken_; }

  /// Calls `visit(rows)` for the rows that are left, and keeps them all, so a stream is then held in memory.
  template <class Visit>
  void preview(const Visit& visit) {
    for (std::string_view rest = lines_; !rest.empty();) visit(take_lines(rest));
    for (auto rest = views_; !rest.empty();) visit(take_views(rest));
    for (std::size_t i = 0; i < arrays_.size() || fetch(); ++i) {
      std::size_t taken = i == 0 ? taken_ : 0;
      while (taken < text_.check(*arrays_[i])) visit(take_rows(*arrays_[i], taken));
    }
  }

 private:
  static constexpr std::size_t most_at_once = 1024;

  std::span<const std::string_view> take_lines(std::string_view& lines) {
    checkpoint_();
    rows_.clear();
    while (!lines.empty() && rows_.size() < most_at_once) rows_.push_back(detail::take_bare_line(lines));
    return rows_;
  }

  std::span<const std::string_view> take_views(std::span<const std::string_view>& views) {
    checkpoint_();
    const std::size_t count = std::min(most_at_once, views.size());
    return std::exchange(views, views.subspan(count)).first(count);
  }

  std::span<const std::string_view> take_rows(const ArrowArray& array, std::size_t& taken) {
    checkpoint_();
    rows_.resize(std::min(most_at_once, text_.check(array) - taken));
    if (!rows_.empty()) text_.read(array, taken, rows_);
    taken += rows_.size();
    return rows_;
  }

  bool fetch() {
    arrow_array array;
    if (stream_) check_stream(stream_->get_next(stream_.get(), array.get()));
    if (!array) {
      stream_ = {};
      return false;
    }
    arrays_.push_back(std::move(array));
    return true;
  }

  void check_stream(int code) {
    if (code == 0) return;
    const char* const message = stream_->get_last_error(stream_.get());
    throw std::runtime_error(fmt::format("the input stream failed: {}", message != nullptr
                                                                            ? detail::escaped(message)
                                                                            : std::generic_category().message(code)));
  }

  std::function<void()> checkpoint_ = [] {};
  bool is_decoded_ = false;
  std::string_view lines_;
  std::span<const std::string_view> views_;
  detail::arrow_text text_;
  arrow_stream stream_;
  std::deque<arrow_array> arrays_;
  std::size_t taken_ = 0;  ///< Of the first array's rows.
  std::vector<std::string_view> rows_;
};

}  // namespace logweld
