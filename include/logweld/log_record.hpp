// Parsing log lines such as `time<sep>event<sep>{json}` into merged JSON objects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "logweld/byte_buffer.hpp"
#include "logweld/counters.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/json_writer.hpp"
#include "logweld/detail/line_report.hpp"
#include "logweld/log_options.hpp"
#include "logweld/result.hpp"

namespace logweld {

/// A good line: the header's fields in order, then the payload's members in order, with no key twice.
/// It and its views last until its parser is next called, moved or destroyed.
class log_record {
 public:
  /// Appends one compact JSON object, with no line ending.
  void append_json(std::string& out) const { out.append(json()); }

  std::string_view json() const {
    char* const start = memory_->json.prepare(record_->json_size_bound());
    return detail::between(start, record_->write_json(start));
  }

  /// A top-level member's value: a string's text, unescaped, and any other value's JSON. Nothing if the member is
  /// missing or null.
  std::optional<std::string_view> field(std::string_view name) const {
    const std::size_t header_size = record_->header.size();
    for (std::size_t i = 0; i < header_size; ++i) {
      if (record_->names[i] == name && record_->picker.stays(i)) return header_value(i);
    }
    const detail::json_object& payload = record_->payload.object();
    for (std::size_t i = 0; i < payload.size(); ++i) {
      if (payload.names[i] == name && record_->picker.stays(header_size + i)) return payload_value(payload, i);
    }
    return std::nullopt;
  }

  /// The first time field in epoch milliseconds, if the layout has one.
  std::optional<std::int64_t> time() const { return record_->first_time; }

  /// Whether the payload was mended.
  bool repaired() const { return record_->repaired(); }

  /// Whether the payload had a header field's key.
  bool conflicted() const { return record_->conflicted(); }

 private:
  friend class log_parser;
  friend class result<log_record>;

  /// Each value has a place of its own here, so that asking for one leaves the others' views alone.
  struct memory {
    byte_buffer json, times, strings;
  };

  log_record() = default;
  log_record(const detail::record& record, memory& room) : record_(&record), memory_(&room) {}

  std::string_view header_value(std::size_t i) const {
    const auto& header = record_->header;
    if (header[i].type != detail::field_type::time) return header[i].text;
    char* const out = memory_->times.prepare(header.size() * detail::max_integer_size) + i * detail::max_integer_size;
    return detail::between(out, detail::millis_writer().write(header[i].millis, out));
  }

  std::optional<std::string_view> payload_value(const detail::json_object& payload, std::size_t i) const {
    std::string_view value = payload.value(i);
    if (value == "null") return std::nullopt;
    if (!value.starts_with('"')) return value;
    value = value.substr(1, value.size() - 2);
    if (!value.contains('\\')) return value;
    char* const out = memory_->strings.prepare(payload.text.size()) + (value.data() - payload.text.data());
    return detail::between(out, detail::write_unescaped(value, out));
  }

  const detail::record* record_ = nullptr;
  memory* memory_ = nullptr;
};

/// Use one parser for each thread. Input needs no padding, and nothing past it is read.
///
///   logweld::log_parser parser({.zone = "Asia/Shanghai"});
///   if (auto record = parser.parse(line)) record->append_json(out);
///   else fmt::print(stderr, "{}\n", record.error());
class log_parser {
 public:
  /// Throws option_error.
  explicit log_parser(const log_options& options, const detail::backend& backend = detail::default_backend())
      : writer_(options, "\n", backend) {}

  /// Parses one line, with or without its ending. A blank line is refused as `blank`.
  result<log_record> parse(std::string_view line) {
    if (!writer_.parser().read_alone(detail::without_line_end(line), error_)) return error_;
    return log_record(writer_.parser().reader().current(), memory_);
  }

  /// Appends a line of JSON to `out` for each good line of `lines`, and calls `on_reject` for each bad one, in order.
  /// LF, CRLF and a lone CR end a line; the last needs no ending. `lines` must not be a part of `out`.
  counters to_json_lines(std::string_view lines, byte_buffer& out, const reject_handler& on_reject) {
    counters counts;
    tally done(counts, on_reject);
    while (!lines.empty()) writer_.write_some(lines, out, done);
    return counts;
  }

  /// The same into a string, at the cost of one more copy.
  counters to_json_lines(std::string_view lines, std::string& out, const reject_handler& on_reject) {
    const auto flush = [&] {
      out.append(staged_.view());
      staged_.clear();
    };
    const auto flush_and_report = [&](const reject& error) {
      flush();
      on_reject(error);
    };
    const reject_handler report = std::ref(flush_and_report);
    counters counts;
    tally done(counts, report);
    for (staged_.clear(); !lines.empty(); flush()) writer_.write_some(lines, staged_, done);
    return counts;
  }

 private:
  struct tally final : detail::json_listener {
    tally(counters& totals, const reject_handler& handler) : counts(totals), on_reject(handler) {}

    void on_plain(detail::offset_list ends) override { counts.add_parsed(ends.size()); }
    void on_record(const detail::record& written) override { counts.add_merged(written); }
    void on_refused(std::string_view line, reject& error) override {
      detail::report_line(line, error, counts, on_reject);
    }

    counters& counts;
    const reject_handler& on_reject;
  };

  detail::json_writer writer_;
  byte_buffer staged_;
  log_record::memory memory_;
  reject error_;
};

}  // namespace logweld
