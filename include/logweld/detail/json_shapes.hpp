// JSON by its shape. Most of a log's payloads differ from earlier ones only in their strings and scalars, so this
// remembers the text between those, as steps, and which step may follow which. shape_walk.hpp compares payloads to
// them.
//
//   {"id":7,"tags":["a","b"]}       {"id":  scalar  ,"tags":["  string  ","  string  "]}
//   {"id":8,"tags":[]}                              ,"tags":[]}
//
// It learns only from objects that are valid and have no key twice. Two pieces of text are one step only if they leave
// the same brackets open, at the same node of the key_order. So any path through the steps spells such an object too.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "logweld/detail/key_order.hpp"
#include "logweld/detail/shape_cutter.hpp"

namespace logweld::detail {

/// A shape_piece, in the form that the walk needs.
struct shape_step {
  std::array<char, shape_piece::longest> text{}, compact{};
  std::size_t size = 0, compact_size = 0;
  sequel then = sequel::more_text;
  std::vector<shape_step*> next{};  ///< As they came, so mostly the commonest first; but a text before its prefixes.
  std::vector<shape_key> keys{};
  std::size_t turn = 0;      ///< Its place in json_shapes::steps().
  std::size_t last_key = 0;  ///< Its node in the key_order.

  std::string_view spelling() const { return {text.data(), size}; }
};

class json_shapes {
 public:
  static constexpr std::size_t most_steps = 1024;

  /// `object` is valid and padded, has_braces(), and has no key twice. Returns whether any of it was new.
  LOGWELD_NOINLINE bool learn(std::string_view object) {
    if (object.size() > longest_object || std::max(steps_.size(), keys_.size()) >= most_steps) return false;
    const shape_cutter cut(object);
    std::vector<std::size_t> nodes = keys_.add(cut.keys());
    if (nodes.empty()) {
      *this = {};
      keys_ = key_order(false);
      nodes = keys_.add(cut.keys());
    }
    bool is_new = false;
    shape_step* last = &start_;
    for (const shape_piece& piece : cut.pieces()) {
      if (steps_.size() == most_steps || last->next.size() == most_choices) break;
      shape_step* const step = &step_for(piece, nodes[piece.keys_so_far], *last);
      if (!std::ranges::contains(last->next, step)) {
        const auto is_part = [&](const shape_step* other) { return piece.text.starts_with(other->spelling()); };
        last->next.insert(std::ranges::find_if(last->next, is_part), step);
        is_new = true;
      }
      last = step;
    }
    is_sorted_ &= !is_new;
    return is_new;
  }

  std::size_t size() const { return steps_.size(); }

  /// Whether any has spaces between its tokens.
  bool have_spaces() const { return have_spaces_; }

  /// It has no text, and comes before each object.
  const shape_step& start() const { return start_; }

  /// In the order of their keys, so a walk that always takes the first step that has work seldom comes back to one.
  std::span<shape_step* const> steps() {
    if (std::exchange(is_sorted_, true)) return steps_;
    std::ranges::stable_sort(steps_, {}, [&](const shape_step* step) {
      return std::tuple(step->then == sequel::nothing, keys_.rank(step->last_key), step->keys.empty());
    });
    for (std::size_t turn = 0; turn < steps_.size(); ++turn) steps_[turn]->turn = turn;
    return steps_;
  }

 private:
  static constexpr std::size_t longest_object = 16384;
  static constexpr std::size_t most_choices = 64;

  /// The text, its sequel, the open brackets, the key's node, and the step whose text it goes on with.
  using identity = std::tuple<std::string, sequel, std::string, std::size_t, std::uintptr_t>;

  shape_step& step_for(const shape_piece& piece, std::size_t key, const shape_step& last) {
    const bool goes_on = last.then == sequel::more_text && &last != &start_;
    const identity name{piece.text, piece.then, piece.open_brackets, piece.then == sequel::nothing ? 0 : key,
                        goes_on ? reinterpret_cast<std::uintptr_t>(&last) : 0};
    const auto [entry, is_new] = known_.try_emplace(name);
    shape_step& step = entry->second;
    if (!is_new) return step;
    step = {.then = piece.then, .keys = piece.keys, .last_key = key};
    step.size = piece.text.copy(step.text.data(), step.text.size());
    step.compact_size = piece.compact.copy(step.compact.data(), step.compact.size());
    have_spaces_ |= step.size != step.compact_size;
    steps_.push_back(&step);
    return step;
  }

  key_order keys_;
  shape_step start_;
  std::map<identity, shape_step> known_;
  std::vector<shape_step*> steps_;
  bool is_sorted_ = true, have_spaces_ = false;
};

}  // namespace logweld::detail
