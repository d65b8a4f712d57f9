// gzip through zlib, for a machine without ISA-L, which cannot be built from source without an assembler.
#define ZLIB_CONST
#include <zlib.h>

#include <new>
#include <stdexcept>

#include "io/codecs.hpp"

namespace logweld::io {
namespace {

/// The largest window, with gzip's header and trailer.
constexpr int gzip_window_bits = MAX_WBITS + 16;

void aim(z_stream& stream, std::string_view in, std::span<char> out) {
  stream.next_in = reinterpret_cast<const Bytef*>(in.data());
  stream.avail_in = static_cast<uInt>(in.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
}

class gzip_unpacker final : public unpacker {
 public:
  gzip_unpacker() {
    if (inflateInit2(&stream_, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  }
  ~gzip_unpacker() override { inflateEnd(&stream_); }

  std::size_t unpack(std::string_view& packed, std::span<char> out) override {
    if (packed.empty() && is_between_members()) return 0;
    aim(stream_, packed, out);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (stream_.msg != nullptr) throw std::runtime_error(stream_.msg);
    packed.remove_prefix(packed.size() - stream_.avail_in);
    set_between_members(status == Z_STREAM_END);
    if (is_between_members()) inflateReset(&stream_);
    return out.size() - stream_.avail_out;
  }

 private:
  z_stream stream_{};
};

class gzip_packer final : public packer {
 public:
  gzip_packer() {
    constexpr int usual_memory_level = 8;
    if (deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits, usual_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
  }
  ~gzip_packer() override { deflateEnd(&stream_); }

  std::string_view pack(std::string_view text) override {
    deflateReset(&stream_);
    const std::size_t room = deflateBound(&stream_, text.size());
    char* const start = packed_.prepare(room);
    aim(stream_, text, {start, room});
    if (deflate(&stream_, Z_FINISH) != Z_STREAM_END) throw std::runtime_error("the output could not be packed");
    return {start, room - stream_.avail_out};
  }

 private:
  z_stream stream_{};
  byte_buffer packed_;
};

}  // namespace

std::unique_ptr<unpacker> make_gzip_unpacker() { return std::make_unique<gzip_unpacker>(); }
std::unique_ptr<packer> make_gzip_packer() { return std::make_unique<gzip_packer>(); }

}  // namespace logweld::io
