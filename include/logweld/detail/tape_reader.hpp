// The first tier from end to end: scan a tape, look for repeated keys, and drop the spaces between tokens.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "logweld/byte_buffer.hpp"
#include "logweld/detail/backend.hpp"
#include "logweld/detail/json_object.hpp"
#include "logweld/detail/json_scan.hpp"
#include "logweld/detail/json_stepper.hpp"
#include "logweld/detail/json_tape.hpp"
#include "logweld/detail/key_filter.hpp"

namespace logweld::detail {

class tape_reader {
 public:
  explicit tape_reader(const backend& backend) : backend_(backend) {}

  /// An object that has this key is not `plain`.
  void reserve_key(std::string_view name) { filter_.reserve(name); }

  /// Sets the tape's verdicts, and makes its objects compact.
  void read(json_tape& tape) {
    backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { json_scan<Simd>(tape, *section_, found_).run(); });
    names_ = {tape.text.view().data(), found_.key_quotes()};
    if (found_.keys_have_escapes) names_ = unescaper_.unescape(names_);
    const char* const text = tape.text.view().data();
    const auto lower_verdict = [&](std::size_t offset) {
      verdict& known = tape.verdicts[tape.object_at(offset)];
      known = std::max(known, verdict::keys_may_clash);
    };
    if (found_.spaced) {
      backend_.run([&](auto /*simd*/) LOGWELD_INLINE { filter_.check<true>(names_, text, lower_verdict); });
      backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE { drop_spaces<Simd>(tape); });
    } else {
      backend_.run([&](auto /*simd*/) LOGWELD_INLINE { filter_.check<false>(names_, text, lower_verdict); });
    }
  }

  /// Reads one object where it lies, with no tape. `text` is padded UTF-8 that has_braces(). Unless this declines,
  /// `object` lasts until the next call.
  verdict step_through(std::string_view text, json_object& object) {
    if (text.size() > longest_stepped) return verdict::declined;
    found_.quote_room.resize(std::max(found_.quote_room.size(), longest_stepped + block_size));
    return backend_.run([&]<class Simd>(Simd) LOGWELD_INLINE {
      if (json_stepper<Simd>::suits_the_scan(text)) return verdict::declined;
      std::uint32_t* const quotes = found_.quote_room.data();
      std::uint32_t* const end = json_stepper<Simd>(text, section_->offsets.data(), quotes).run();
      if (end == nullptr) return verdict::declined;
      object = {text, {quotes, end}, {text.data(), {quotes, end}}};
      verdict known = verdict::plain;
      filter_.check<false>(object.names, text.data(), [&](std::size_t /*offset*/) { known = verdict::keys_may_clash; });
      return known;
    });
  }

  /// The offsets of the quotes of all top-level keys, on the compact tape. Call it at most once after read().
  std::span<const std::uint32_t> key_quotes() {
    if (found_.spaced) move_offsets(found_.key_quotes());
    return found_.key_quotes();
  }

  /// In place of key_quotes(): the object of a tape that held just one, and was not declined.
  json_object sole_object(const json_tape& tape) {
    // An unescaped copy has offsets of its own, and is not moved.
    if (!found_.keys_have_escapes) names_.text = tape.text.view().data();
    return {tape.text.view(), key_quotes(), names_};
  }

 private:
  template <class Simd>
  LOGWELD_INLINE void drop_spaces(json_tape& tape) {
    const std::string_view text = tape.text.view();
    const mask* const spaces = found_.spaces.data();
    const std::size_t blocks = (text.size() + block_size - 1) / block_size;
    block_starts_.resize(blocks);
    std::uint32_t* const starts = block_starts_.data();
    compact_.clear();
    char* const compact = compact_.prepare(text.size());
    char* out = compact;
    for (std::size_t block = 0; block < blocks; ++block) {
      starts[block] = static_cast<std::uint32_t>(out - compact);
      out = Simd::compress(text.data() + block * block_size, ~spaces[block], out);
    }
    for (std::uint32_t& end : tape.ends) end = moved(end - 1) + 1;
    compact_.commit(compact + tape.ends.back());
    std::swap(compact_, tape.text);
  }

  /// Where the byte at `offset` is once the spaces are dropped.
  LOGWELD_INLINE std::uint32_t moved(std::uint32_t offset) const {
    const mask kept = ~found_.spaces[offset / block_size] & first_bytes(offset % block_size);
    return block_starts_[offset / block_size] + static_cast<std::uint32_t>(count_of(kept));
  }

  LOGWELD_NOINLINE void move_offsets(std::span<std::uint32_t> offsets) const {
    backend_.run([&](auto /*simd*/) LOGWELD_INLINE {
      for (std::uint32_t& offset : offsets) offset = moved(offset);
    });
  }

  backend backend_;
  std::unique_ptr<scan_section> section_ = std::make_unique<scan_section>();
  scan_findings found_;
  key_unescaper unescaper_;
  key_filter filter_;
  key_list names_;
  byte_buffer compact_;
  std::vector<std::uint32_t> block_starts_;
};

}  // namespace logweld::detail
