// JSON's second tier: simdjson decides on whatever the scan declined, and we say why it is refused.
//
// simdjson's DOM refuses numbers that must be kept (1e999, 30-digit integers), so this uses On-Demand, which checks
// only what is read. Hence every value is visited and every string unescaped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/json_object.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/simdjson.hpp"
#include "logweld/detail/text.hpp"
#include "logweld/limits.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

class json_judge {
 public:
  /// `text` is UTF-8. If it is accepted, `object` points into this judge.
  LOGWELD_NOINLINE bool judge(std::string_view text, json_object& object, reject& error) {
    // The commonest fault needs no parser, in a text too short to be too deep.
    if (text.starts_with('{') && text.size() <= max_depth && !text.contains('}')) return refuse_cut_off(text, error);
    const simdjson::error_code code = validate(text);
    if (code == simdjson::MEMALLOC) throw std::bad_alloc();
    if (code != simdjson::SUCCESS) return explain(code, text, error);
    if (const std::string_view value = trim_padding(text); value.front() != '{') {
      return refuse(
          error, reason::not_object, 0,
          "the JSON starts {:?}, and only an object's members can be merged; `layout` can keep it as a string",
          excerpt(value, shown));
    }
    find_members(text, object);
    return true;
  }

 private:
  static_assert(byte_buffer::padding >= simdjson::SIMDJSON_PADDING);
  static constexpr std::size_t shown = 16;

  simdjson::error_code open(byte_buffer& text, simdjson::ondemand::document& document) {
    // simdjson looks at the byte after a text that ends too early.
    std::memset(text.prepare(0), 0, byte_buffer::padding);
    return parser_.iterate(text.view().data(), text.size(), text.size() + byte_buffer::padding).get(document);
  }

  // The text goes inside an array, so that a lone scalar or a byte-order mark is no special case for simdjson.
  simdjson::error_code validate(std::string_view text) {
    wrapped_.assign("[");
    wrapped_.append(text);
    wrapped_.append("]");
    reached_ = wrapped_.view().data() + 1;
    simdjson::ondemand::document document;
    simdjson::ondemand::array wrapper;
    if (const auto code = open(wrapped_, document)) return code;
    if (const auto code = document.get_array().get(wrapper)) return code;
    bool seen = false;
    for (auto element : wrapper) {
      if (seen) return simdjson::TRAILING_CONTENT;
      if (const auto code = visit(element, 1)) return code;
      seen = true;
    }
    if (!seen) return simdjson::EMPTY;
    return document.current_location().error() == simdjson::OUT_OF_BOUNDS ? simdjson::SUCCESS
                                                                          : simdjson::TRAILING_CONTENT;
  }

  // Recursion is at most max_depth levels deep.
  simdjson::error_code visit(simdjson::simdjson_result<simdjson::ondemand::value> next, std::size_t depth) {
    if (const auto code = next.error()) return code;
    simdjson::ondemand::value& value = next.value_unsafe();
    const std::string_view token = value.raw_json_token();
    reached_ = token.data();
    if (token.starts_with('{') || token.starts_with('[')) {
      if (depth > max_depth) return simdjson::DEPTH_ERROR;
      return token.starts_with('{') ? visit_members(value, depth) : visit_elements(value, depth);
    }
    if (token.starts_with('"')) {
      if (const auto code = check_string(value.get_raw_json_string())) return code;
    } else {
      const std::string_view word = token.substr(0, token.find_last_not_of(" \t\n\r") + 1);
      if (word != "true" && word != "false" && word != "null" && !is_json_number(word)) return simdjson::NUMBER_ERROR;
    }
    reached_ += token.size();
    return simdjson::SUCCESS;
  }

  simdjson::error_code visit_members(simdjson::ondemand::value& value, std::size_t depth) {
    simdjson::ondemand::object members;
    if (const auto code = value.get_object().get(members)) return code;
    for (auto member : members) {
      if (const auto code = check_string(member.key())) return code;
      if (const auto code = visit(member.value(), depth + 1)) return code;
    }
    return simdjson::SUCCESS;
  }

  simdjson::error_code visit_elements(simdjson::ondemand::value& value, std::size_t depth) {
    simdjson::ondemand::array elements;
    if (const auto code = value.get_array().get(elements)) return code;
    for (auto element : elements) {
      if (const auto code = visit(element, depth + 1)) return code;
    }
    return simdjson::SUCCESS;
  }

  // Into memory of our own, since simdjson does not notice when its buffer for strings could not be allocated.
  simdjson::error_code check_string(simdjson::simdjson_result<simdjson::ondemand::raw_json_string> string) {
    if (const auto code = string.error()) return code;
    auto* out = reinterpret_cast<std::uint8_t*>(unescaped_.prepare(wrapped_.size()));
    return parser_.unescape(string.value_unsafe(), out).error();
  }

  static bool refuse_cut_off(std::string_view text, reject& error) {
    return refuse(error, reason::bad_json, text.size(), "{}",
                  "the JSON stops before it is closed; the line was cut off, or broken in two");
  }

  LOGWELD_COLD bool explain(simdjson::error_code code, std::string_view text, reject& error) const {
    const std::size_t at = std::min(static_cast<std::size_t>(reached_ - wrapped_.view().data()) - 1, text.size());
    const std::string_view near = excerpt(text.substr(at), shown);
    const std::string_view value = trim_padding(text);
    const auto bad = [&](std::size_t offset, std::string_view why) {
      return refuse(error, reason::bad_json, offset, "{}", why);
    };
    if (value.empty()) return bad(0, "the JSON is empty; an object with no members is {}");
    if (code == simdjson::DEPTH_ERROR) {
      return refuse(error, reason::too_deep, at, "the JSON nests more than {} levels deep; flatten it", max_depth);
    }
    if (value.front() != '{' && value.front() != '[') {
      return refuse(error, reason::bad_json, 0, "{:?} does not start a JSON object; check `separator` and `layout`",
                    excerpt(value, shown));
    }
    if (code == simdjson::TRAILING_CONTENT) {
      return bad(at, "text follows the end of the JSON; each record needs a line of its own");
    }
    if (value.back() != '}' && value.back() != ']') return refuse_cut_off(text, error);
    if (code == simdjson::UNESCAPED_CHARS) {
      return bad(0, R"(a string holds a raw control character; write it as an escape, such as \t)");
    }
    if (code == simdjson::STRING_ERROR) {
      return bad(at, R"(a string has an unknown escape or half a surrogate pair; a literal backslash is \\)");
    }
    if (code == simdjson::UNCLOSED_STRING) return bad(0, R"(a string is never closed; a quote inside one is \")");
    if (code == simdjson::NUMBER_ERROR) {
      return refuse(error, reason::bad_json, at, "no JSON value starts {:?}; text needs double quotes", near);
    }
    return refuse(error, reason::bad_json, at,
                  "the JSON breaks near {:?}; check its commas, colons and brackets, and that keys have double quotes",
                  near);
  }

  /// `text` is a valid object, so only a lack of memory can stop simdjson.
  void find_members(std::string_view text, json_object& object) {
    compact_.clear();
    char* const compact = compact_.prepare(text.size());
    std::size_t size = 0;
    simdjson::ondemand::document document;
    if (simdjson::minify(text.data(), text.size(), compact, size) != simdjson::SUCCESS) throw std::bad_alloc();
    compact_.commit(compact + size);
    if (open(compact_, document) != simdjson::SUCCESS) throw std::bad_alloc();
    key_quotes_.clear();
    for (auto member : document.get_object()) {
      key_quotes_.push_back(static_cast<std::uint32_t>(member.key().value_unsafe().raw() - 1 - compact));
      key_quotes_.push_back(
          static_cast<std::uint32_t>(member.value().raw_json_token().value_unsafe().data() - 2 - compact));
    }
    object = {compact_.view(), key_quotes_, names_.unescape({compact, key_quotes_})};
  }

  simdjson::ondemand::parser parser_;
  byte_buffer wrapped_;
  byte_buffer unescaped_;
  byte_buffer compact_;
  std::vector<std::uint32_t> key_quotes_;
  key_unescaper names_;
  const char* reached_ = nullptr;  ///< How far into `wrapped_` all was well.
};

}  // namespace logweld::detail
