#include "io/reject_file.hpp"

#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/utf8.hpp"

namespace logweld::io {

void reject_file::add(const source& from, const reject& error) {
  waiting_.append(R"({"source":)");
  detail::append_json_string(detail::is_utf8(from.path) ? from.path : detail::escaped(from.path), waiting_);
  waiting_.append(fmt::format(R"(,"line":{})", error.line));
  append_cause(error);
  end_entry();
}

void reject_file::add(const unknown_card& card) {
  waiting_.append(R"({"source":null,"line":null)");
  append_cause(card.error);
  waiting_.append(fmt::format(R"(,"rows":{},"total":"{}")", card.rows, card.total));
  end_entry();
}

void reject_file::append_cause(const reject& error) {
  waiting_.append(fmt::format(R"(,"reason":"{}","detail":)", error.reason));
  detail::append_json_string(error.detail, waiting_);
  if (detail::is_utf8(error.text)) {
    waiting_.append(R"(,"text":)");
    detail::append_json_string(error.text, waiting_);
  } else {
    waiting_.append(R"(,"base64":)");
    detail::append_json_string(absl::Base64Escape(error.text), waiting_);
  }
}

void reject_file::end_entry() {
  constexpr std::size_t most_waiting = std::size_t{64} << 10U;
  waiting_.append("}\n");
  if (waiting_.size() > most_waiting) flush();
}

void reject_file::flush() {
  file_.write(waiting_.view());
  waiting_.clear();
}

void reject_file::close() {
  flush();
  file_.close();
}

}  // namespace logweld::io
