// One parsed line: its header members, its payload, and which of them stay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/decimal.hpp"
#include "logweld/detail/json_reader.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/json_walk.hpp"
#include "logweld/detail/layout.hpp"
#include "logweld/detail/member_picker.hpp"
#include "logweld/detail/simd.hpp"

namespace logweld::detail {

/// A member that comes from a line's own fields. Its name is fixed, and its value is the current line's.
struct header_member {
  field_type type{};
  byte_buffer lead{};       ///< What precedes the value in JSON: `,"name":`, and a string's opening quote.
  std::string_view text{};  ///< The value of a string or a number. Padded.
  std::int64_t millis = 0;  ///< The value of a time.

  /// Where the value starts, from the start of `lead`.
  std::size_t value_offset() const { return lead.size() - (type == field_type::string ? 1 : 0); }

  /// The name as JSON writes it, without its quotes.
  std::string_view key() const { return lead.view().substr(2, value_offset() - 4); }

  void set(std::string_view new_text, std::int64_t new_millis) {
    text = new_text;
    millis = new_millis;
  }
};

struct record {
  record(conflict_policy policy, bool strict, const backend& backend) : payload(strict, backend), picker(policy) {}

  std::vector<header_member> header;
  std::vector<std::string> names;  ///< Of the header's members.
  std::optional<std::int64_t> first_time;
  bool has_payload = false;
  json_reader payload;
  member_picker picker;
  mutable millis_writer times;

  void add_member(std::string_view name, field_type type) {
    names.emplace_back(name);
    payload.reserve_key(name);
    byte_buffer& lead = header.emplace_back(header_member{type}).lead;
    lead.append(",");
    append_json_string(name, lead);
    lead.append(type == field_type::string ? ":\"" : ":");
  }

  // The room that write_header() and write_json() need, besides a buffer's padding.
  std::size_t header_size_bound() const {
    std::size_t size = 0;
    for (const header_member& member : header) {
      size += member.lead.size() + member.text.size() * max_escape_size + max_integer_size;
    }
    return size;
  }
  std::size_t json_size_bound() const { return header_size_bound() + payload.object().text.size() + 2; }

  /// Writes a comma and the text of each staying header member, and returns the end.
  char* write_header(char* out) const {
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (!picker.stays(i)) continue;
      const header_member& member = header[i];
      out = simd::copy_padded<simd::baseline>(member.lead.view(), out);
      if (member.type == field_type::time) {
        out = times.write(member.millis, out);
      } else {
        out = write_escaped_padded<simd::baseline>(member.text, out);
        if (member.type == field_type::string) *out++ = '"';
      }
    }
    return out;
  }

  /// Writes the merged object and returns its end.
  char* write_json(char* const start) const {
    char* const out = write_header(start);
    return enclose_members(start, has_payload ? picker.write_members(payload.object(), header.size(), out) : out);
  }

  void append_json(byte_buffer& out) const { out.commit(write_json(out.prepare(json_size_bound()))); }

  /// Calls `visit(key, value, is_time_field)` for each member of the merged object, which is written to `memory`.
  template <class Visit>
  void for_each_member(byte_buffer& memory, const Visit& visit) const {
    memory.clear();
    append_json(memory);
    std::size_t i = 0;
    json_walk<simd::baseline>::for_each_member(memory.view(), [&](std::string_view key, std::string_view value) {
      while (i < header.size() && !picker.stays(i)) ++i;
      visit(key, value, i < header.size() && header[i].type == field_type::time);
      ++i;
    });
  }

  bool repaired() const { return payload.repaired(); }
  bool conflicted() const { return picker.conflicted(); }
};

}  // namespace logweld::detail
