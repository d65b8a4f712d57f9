// A file that text is written to, packed as its name asks.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "io/codecs.hpp"
#include "io/file.hpp"

namespace logweld::io {

class output_file {
 public:
  output_file(file opened, compression format)
      : file_(std::move(opened)),
        is_terminal_(format == compression::none && file_.is_terminal()),
        packer_(packer::make(format)) {}

  void write(std::string_view text) {
    if (!text.empty()) write_packed(packer_->pack(text));
  }

  /// For whole members that were packed elsewhere.
  void write_packed(std::string_view members) {
    file_.write(is_terminal_ ? without_controls(members) : members);
    is_empty_ = false;
  }

  void close() {
    // A file with no member is not valid.
    if (is_empty_) write_packed(packer_->pack(""));
    file_.close();
  }

 private:
  std::string_view without_controls(std::string_view text);

  file file_;
  bool is_terminal_;
  std::string escaped_;
  std::unique_ptr<packer> packer_;
  bool is_empty_ = true;
};

}  // namespace logweld::io
