#include "io/output_file.hpp"

#include <fmt/format.h>

#include <cstddef>

namespace logweld::io {

// JSON lets a string hold DEL and U+0080 to U+009F as they are, and a terminal may obey them. Escaped, they mean the
// same.
std::string_view output_file::without_controls(std::string_view text) {
  escaped_.clear();
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_c1 = text[at] == '\xC2' && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0;
    if (is_c1 || text[at] == '\x7F') {
      escaped_ += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[is_c1 ? ++at : at]));
    } else {
      escaped_ += text[at];
    }
  }
  return escaped_;
}

}  // namespace logweld::io
