// gzip and zstd behind one interface. A member is a gzip member or a zstd frame; a file is any number of them.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "logweld/byte_buffer.hpp"
#include "logweld/io/compression.hpp"

namespace logweld::io {

class unpacker {
 public:
  /// Null for compression::none.
  static std::unique_ptr<unpacker> make(compression format);

  unpacker() = default;
  unpacker(const unpacker&) = delete;
  unpacker& operator=(const unpacker&) = delete;
  virtual ~unpacker() = default;

  /// Removes bytes from `packed`, and returns how many it wrote to `out`. Throws std::runtime_error for damage, which a
  /// checksum shows only at the end of its member.
  virtual std::size_t unpack(std::string_view& packed, std::span<char> out) = 0;

  /// Whether a file may end here.
  bool is_between_members() const { return between_members_; }

 protected:
  void set_between_members(bool between) { between_members_ = between; }

 private:
  bool between_members_ = false;
};

/// Each call makes a whole member, with a checksum, so threads can pack the parts of one file at once.
class packer {
 public:
  static std::unique_ptr<packer> make(compression format);

  packer() = default;
  packer(const packer&) = delete;
  packer& operator=(const packer&) = delete;
  virtual ~packer() = default;

  /// `text` is under 4 GiB. The result lasts until the next call, and no longer than `text`.
  virtual std::string_view pack(std::string_view text) { return text; }
};

// The build links one of gzip_isal.cpp and gzip_zlib.cpp.
std::unique_ptr<unpacker> make_gzip_unpacker();
std::unique_ptr<packer> make_gzip_packer();

}  // namespace logweld::io
