// An object as the fixed text between its values, for json_shapes.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/json_tokens.hpp"
#include "logweld/detail/json_walk.hpp"
#include "logweld/detail/simd.hpp"

namespace logweld::detail {

/// What comes after a piece of fixed text.
enum class sequel : std::uint8_t { string, scalar, more_text, nothing };

/// A top-level key as it is written, without its quotes.
struct shape_key {
  std::string padded;
  std::size_t value_offset;  ///< From the start of the compact text in which the key ends.

  std::string_view text() const { return {padded.data(), padded.size() - sizeof(std::uint64_t)}; }
};

struct shape_piece {
  static constexpr std::size_t longest = block_size / 2;

  std::string text;
  std::string compact;  ///< Without the spaces between tokens.
  std::vector<shape_key> keys;
  sequel then = sequel::more_text;
  // How things stand at its end.
  std::string open_brackets;
  std::size_t keys_so_far = 0;
};

class shape_cutter {
 public:
  /// `object` is valid and padded, and has_braces().
  explicit shape_cutter(std::string_view object) {
    for (const char* at = object.data(); at <= &object.back();) at = take_token(at);
    end_piece(sequel::nothing);
  }

  const std::vector<shape_piece>& pieces() const { return pieces_; }

  /// The top-level keys, unescaped.
  const std::vector<std::string>& keys() const { return keys_; }

 private:
  const char* take_token(const char* at) {
    if (*at == '"') return take_string(at);
    if (!is_padding(*at) && !std::string_view("{}[]:,").contains(*at)) return take_scalar(at);
    add(*at);
    if (is_padding(*at)) piece_.compact.pop_back();
    if (*at == '{' || *at == '[') piece_.open_brackets.push_back(*at);
    if (*at == '}' || *at == ']') piece_.open_brackets.pop_back();
    return at + 1;
  }

  const char* take_scalar(const char* at) {
    // A text is tried before its prefixes, so this must be shorter than one that goes on with a string.
    make_room();
    end_piece(sequel::scalar);
    while (!is_padding(*at) && *at != ',' && *at != '}' && *at != ']') ++at;
    return at;
  }

  const char* take_string(const char* at) {
    const char* const end = json_walk<simd::baseline>::skip_value(at);
    const char* next = end;
    while (is_padding(*next)) ++next;
    if (*next != ':') {
      add('"');
      end_piece(sequel::string);
      add('"');
      return end;
    }
    for (const char c : between(at, end)) add(c);
    if (piece_.open_brackets.size() != 1) return end;
    const std::string_view key = between(at + 1, end - 1);
    piece_.keys.push_back({std::string(key).append(sizeof(std::uint64_t), '\0'), piece_.compact.size() + 1});
    keys_.emplace_back(unescaped(key, unescaped_));
    piece_.keys_so_far = keys_.size();
    return end;
  }

  void add(char c) {
    make_room();
    piece_.text.push_back(c);
    piece_.compact.push_back(c);
  }

  void make_room() {
    if (piece_.text.size() == shape_piece::longest) end_piece(sequel::more_text);
  }

  void end_piece(sequel then) {
    piece_.then = then;
    pieces_.push_back(piece_);
    piece_.text.clear();
    piece_.compact.clear();
    piece_.keys.clear();
  }

  shape_piece piece_;
  std::vector<shape_piece> pieces_;
  std::vector<std::string> keys_;
  byte_buffer unescaped_;
};

}  // namespace logweld::detail
