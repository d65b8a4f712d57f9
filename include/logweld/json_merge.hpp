// Merging two JSON objects.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "logweld/byte_buffer.hpp"
#include "logweld/conflict_policy.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/json_reader.hpp"
#include "logweld/detail/lines.hpp"
#include "logweld/detail/member_picker.hpp"
#include "logweld/detail/utf8.hpp"
#include "logweld/result.hpp"

namespace logweld {

struct merge_options {
  /// Who keeps a key that both objects have. The first object is the header and the second the payload.
  conflict_policy on_conflict = conflict_policy::payload;
  /// Refuses all that is not standard JSON. Otherwise the lenient forms that have one reading are repaired.
  bool strict = false;
};

/// Both objects are validated in full. Keys, strings and numbers keep their bytes, and whitespace between tokens goes.
/// No top-level key appears twice, comparing keys after unescaping: of an object's duplicates the last stays, where it
/// stood. Nested values are left alone.
///
///   logweld::json_merger merger;
///   auto merged = merger.merge(R"({"a":1,"b":1.10})", R"({"a": 2})");  // {"b":1.10,"a":2}
class json_merger {
 public:
  json_merger() : json_merger(merge_options{}) {}
  explicit json_merger(const merge_options& options, const detail::backend& backend = detail::default_backend())
      : header_{{options.strict, backend}}, payload_{{options.strict, backend}}, picker_(options.on_conflict) {}

  /// The text lasts until the next call, to which it may be passed. A reject's detail says which object is at fault,
  /// and its offset is within that one.
  result<std::string_view> merge(std::string_view header, std::string_view payload) {
    if (!read(header, header_, "first object: ") || !read(payload, payload_, "second object: ")) return error_;
    const detail::json_object& first = header_.reader.object();
    const detail::json_object& second = payload_.reader.object();
    const bool may_clash = header_.reader.keys_may_clash() || payload_.reader.keys_may_clash();
    if (!may_clash && few_and_different(first.names, second.names)) {
      picker_.keep_all();
    } else if (!picker_.pick(first.names, second.names, error_)) {
      return error_;
    }

    char* const start = merged_.prepare(first.text.size() + second.text.size());
    char* end = picker_.write_members(first, 0, start);
    end = picker_.write_members(second, first.size(), end);
    return detail::between(start, detail::enclose_members(start, end));
  }

  /// After a merge that succeeded: whether either object was mended, and whether they shared a key.
  bool repaired() const { return header_.reader.repaired() || payload_.reader.repaired(); }
  bool conflicted() const { return picker_.conflicted(); }

 private:
  struct side {
    detail::json_reader reader;
    byte_buffer padded{};
  };

  // Comparing each with each is quicker than the picker's table.
  static bool few_and_different(const detail::key_list& first, const detail::key_list& second) {
    if (std::min(first.size(), second.size()) > 8) return false;
    for (std::size_t i = 0; i < first.size(); ++i) {
      for (std::size_t j = 0; j < second.size(); ++j) {
        if (first[i] == second[j]) return false;
      }
    }
    return true;
  }

  bool read(std::string_view text, side& into, std::string_view which) {
    if (detail::check_line_size(text, error_) && detail::check_utf8(text, error_, "decode the text first") &&
        into.reader.read(into.padded.assign(text), error_))
      return true;
    error_.detail.insert(0, which);
    return false;
  }

  side header_;
  side payload_;
  detail::member_picker picker_;
  byte_buffer merged_;
  reject error_;
};

}  // namespace logweld
