// Which top-level keys follow which, for json_shapes.hpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace logweld::detail {

/// A graph of keys in which no path has a key twice. While all objects agree on their keys' order, a key has one node
/// and there is no cycle, so optional members cost little. Otherwise each row of first keys has a node of its own.
class key_order {
 public:
  explicit key_order(bool orders_agree = true) : orders_agree_(orders_agree) {}

  /// `keys` are distinct. Returns node 0, which is before any key, and then each key's node. Returns nothing if the
  /// orders do not agree after all, and is then of no more use.
  std::vector<std::size_t> add(std::span<const std::string> keys) {
    std::vector<std::size_t> path{0};
    for (const std::string& key : keys) {
      const std::size_t from = path.back();
      const std::size_t to = ids_.try_emplace({orders_agree_ ? 0 : from, key}, nodes_.size()).first->second;
      if (to == nodes_.size()) nodes_.emplace_back();
      if (!std::ranges::contains(nodes_[from].next, to)) nodes_[from].next.push_back(to);
      if (!put_after(from, to, from)) return {};
      path.push_back(to);
    }
    return path;
  }

  std::size_t size() const { return nodes_.size(); }

  /// It rises along each path.
  std::size_t rank(std::size_t id) const { return nodes_[id].rank; }

 private:
  struct node {
    std::vector<std::size_t> next;
    std::size_t rank = 0;
  };

  /// False if that comes round to `origin`.
  bool put_after(std::size_t earlier, std::size_t later, std::size_t origin) {
    if (later == origin) return false;
    if (rank(later) > rank(earlier)) return true;
    nodes_[later].rank = rank(earlier) + 1;
    const std::size_t moved = later;
    return std::ranges::all_of(nodes_[moved].next, [&](std::size_t next) { return put_after(moved, next, origin); });
  }

  bool orders_agree_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> ids_;
  std::vector<node> nodes_{1};
};

}  // namespace logweld::detail
