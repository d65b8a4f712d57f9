// gzip through ISA-L, which is several times as fast as zlib in both directions.
#include <isa-l/igzip_lib.h>

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "io/codecs.hpp"

namespace logweld::io {
namespace {

template <class Stream>
void aim(Stream& stream, std::string_view in, std::span<char> out) {
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));  // NOLINT(*-const-cast): only read
  stream.avail_in = static_cast<std::uint32_t>(in.size());
  stream.next_out = reinterpret_cast<std::uint8_t*>(out.data());
  stream.avail_out = static_cast<std::uint32_t>(out.size());
}

class gzip_unpacker final : public unpacker {
 public:
  gzip_unpacker() { start_member(); }

  std::size_t unpack(std::string_view& packed, std::span<char> out) override {
    if (packed.empty() && in_header_) return 0;
    aim(state_, packed, out);
    // isal_inflate() would read the header too, but forgets a part that came in an earlier call.
    if (in_header_) in_header_ = checked(isal_read_gzip_header(&state_, &header_)) != ISAL_DECOMP_OK;
    if (!in_header_) checked(isal_inflate(&state_));
    packed.remove_prefix(packed.size() - state_.avail_in);
    const std::size_t size = out.size() - state_.avail_out;
    set_between_members(state_.block_state == ISAL_BLOCK_FINISH);
    if (is_between_members()) start_member();
    return size;
  }

 private:
  static int checked(int status) {
    if (status == ISAL_INCORRECT_CHECKSUM) throw std::runtime_error("its checksum is wrong");
    if (status == ISAL_INVALID_WRAPPER) throw std::runtime_error("a gzip header is missing");
    if (status < 0) throw std::runtime_error("its data is invalid");
    return status;
  }

  void start_member() {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    header_ = {};
    in_header_ = true;
  }

  inflate_state state_;
  isal_gzip_header header_{};
  bool in_header_ = true;
};

class gzip_packer final : public packer {
 public:
  std::string_view pack(std::string_view text) override {
    isal_deflate_stateless_init(&stream_);
    stream_.gzip_flag = IGZIP_GZIP;
    stream_.level = 2;
    stream_.level_buf = memory_.data();
    stream_.level_buf_size = static_cast<std::uint32_t>(memory_.size());
    const std::size_t room = text.size() + text.size() / 8 + 1024;
    char* const start = packed_.prepare(room);
    aim(stream_, text, {start, room});
    if (isal_deflate_stateless(&stream_) != COMP_OK) throw std::runtime_error("the output could not be packed");
    return {start, room - stream_.avail_out};
  }

 private:
  isal_zstream stream_{};
  std::vector<std::uint8_t> memory_ = std::vector<std::uint8_t>(std::size_t{ISAL_DEF_LVL2_DEFAULT});
  byte_buffer packed_;
};

}  // namespace

std::unique_ptr<unpacker> make_gzip_unpacker() { return std::make_unique<gzip_unpacker>(); }
std::unique_ptr<packer> make_gzip_packer() { return std::make_unique<gzip_packer>(); }

}  // namespace logweld::io
