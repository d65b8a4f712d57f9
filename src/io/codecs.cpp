#include "io/codecs.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>
#include <stdexcept>

#include "logweld/detail/text.hpp"

namespace logweld::io {
namespace {

std::size_t checked_size(std::size_t zstd_result) {
  if (ZSTD_getErrorCode(zstd_result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  if (ZSTD_isError(zstd_result) != 0) throw std::runtime_error(ZSTD_getErrorName(zstd_result));
  return zstd_result;
}

template <class Context>
Context* allocated(Context* context) {
  return context != nullptr ? context : throw std::bad_alloc();
}

class zstd_unpacker final : public unpacker {
 public:
  ~zstd_unpacker() override { ZSTD_freeDCtx(context_); }

  std::size_t unpack(std::string_view& packed, std::span<char> out) override {
    if (packed.empty() && is_between_members()) return 0;
    ZSTD_inBuffer from{packed.data(), packed.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    set_between_members(checked_size(ZSTD_decompressStream(context_, &to, &from)) == 0);
    packed.remove_prefix(from.pos);
    return to.pos;
  }

 private:
  ZSTD_DCtx* context_ = allocated(ZSTD_createDCtx());
};

class zstd_packer final : public packer {
 public:
  ~zstd_packer() override { ZSTD_freeCCtx(context_); }

  std::string_view pack(std::string_view text) override {
    checked_size(ZSTD_CCtx_setParameter(context_, ZSTD_c_checksumFlag, 1));
    const std::size_t room = ZSTD_compressBound(text.size());
    char* const start = packed_.prepare(room);
    return {start, checked_size(ZSTD_compress2(context_, start, room, text.data(), text.size()))};
  }

 private:
  ZSTD_CCtx* context_ = allocated(ZSTD_createCCtx());
  byte_buffer packed_;
};

}  // namespace

compression compression_of(std::string_view path) {
  const std::string_view extension = path.substr(std::min(path.rfind('.'), path.size()));
  if (detail::equals_ignoring_case(extension, ".gz")) return compression::gzip;
  return detail::equals_ignoring_case(extension, ".zst") ? compression::zstd : compression::none;
}

std::unique_ptr<unpacker> unpacker::make(compression format) {
  if (format == compression::gzip) return make_gzip_unpacker();
  return format == compression::zstd ? std::make_unique<zstd_unpacker>() : nullptr;
}

std::unique_ptr<packer> packer::make(compression format) {
  if (format == compression::gzip) return make_gzip_packer();
  if (format == compression::zstd) return std::make_unique<zstd_packer>();
  return std::make_unique<packer>();
}

}  // namespace logweld::io
