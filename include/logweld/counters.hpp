// The account of a run: what became of each line.
#pragma once

#include <cstdint>

namespace logweld {

/// Always `lines == parsed + blank + skipped + rejected`.
struct counters {
  std::uint64_t lines = 0;
  std::uint64_t parsed = 0;
  std::uint64_t blank = 0;    ///< Lines of only bytes up to 0x20.
  std::uint64_t skipped = 0;  ///< Lines passed over on request.
  std::uint64_t rejected = 0;
  std::uint64_t repaired = 0;   ///< Of the parsed: lines whose payload was mended.
  std::uint64_t conflicts = 0;  ///< Of the parsed: lines whose payload had a header field's key.

  void add_parsed(std::uint64_t count) {
    lines += count;
    parsed += count;
  }

  /// One parsed line, which says whether it was repaired() and conflicted().
  template <class Record>
  void add_merged(const Record& record) {
    add_parsed(1);
    if (record.repaired()) ++repaired;
    if (record.conflicted()) ++conflicts;
  }

  counters& operator+=(const counters& other) {
    lines += other.lines;
    parsed += other.parsed;
    blank += other.blank;
    skipped += other.skipped;
    rejected += other.rejected;
    repaired += other.repaired;
    conflicts += other.conflicts;
    return *this;
  }

  friend bool operator==(const counters&, const counters&) = default;
};

}  // namespace logweld
