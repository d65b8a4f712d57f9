// How a file is packed.
#pragma once

#include <cstdint>
#include <string_view>

namespace logweld::io {

enum class compression : std::uint8_t { none, gzip, zstd };

/// By the extension alone: `.gz` or `.zst`, in any letter case.
compression compression_of(std::string_view path);

}  // namespace logweld::io
