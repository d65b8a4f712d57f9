#include "io/source_text.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <stdexcept>
#include <utility>

#include "logweld/detail/file_start.hpp"
#include "logweld/detail/utf8.hpp"

namespace logweld::io {

void text_context::check_going_on() const {
  if (cancelled || settings.stop.stop_requested()) throw std::runtime_error("the job was stopped");
}

std::string encoding_as_read(const std::string& encoding) {
  return detail::unit_size_of(encoding) == 1 ? encoding : "UTF-8";
}

source_text::source_text(const source& from, text_context& context)
    : source_(from),
      context_(context),
      file_(from.path == "-" ? file::standard(STDIN_FILENO) : file::open(from.path, O_RDONLY)),
      unpacker_(unpacker::make(compression_of(from.path))) {
  if (context.unit_size != 1) wide_ = std::make_unique<detail::iconv_converter>(context.settings.encoding);
}

void source_text::read(byte_buffer& out) {
  for (const std::size_t before = out.size(); out.size() == before && !has_ended_;) {
    read_unpacked(wide_ ? undecoded_ : out);
    if (wide_) transcode(out);
  }
}

void source_text::read_unpacked(byte_buffer& out) {
  const std::span room(out.prepare(context_.settings.size), context_.settings.size);
  const std::size_t size = unpacker_ ? unpack(room) : read_raw(room);
  out.commit(room.data() + size);
  has_ended_ = size == 0;
  if (std::exchange(has_started_, true)) return;
  try {
    detail::check_file_start({room.data(), size}, context_.settings.encoding, context_.unit_size);
  } catch (const option_error& error) {
    throw option_error(error, source_.name());
  }
}

std::size_t source_text::unpack(std::span<char> out) {
  const auto refuse = [&](std::string_view problem) {
    return std::runtime_error(fmt::format("{}: the file is {}", source_.name(), problem));
  };
  for (std::size_t size = 0;;) {
    context_.check_going_on();
    try {
      size += unpacker_->unpack(packed_, out.subspan(size));
    } catch (const std::runtime_error& error) {
      throw refuse(fmt::format("damaged, or is not packed as its name says ({})", error.what()));
    }
    // A pipe may have nothing more for a long time.
    if (size == out.size() || (size != 0 && packed_.empty() && !source_.id)) return size;
    if (!packed_.empty()) continue;
    char* const start = packed_memory_.prepare(usual_read_size);
    packed_ = {start, read_raw({start, usual_read_size})};
    if (!packed_.empty()) continue;
    if (size != 0 || unpacker_->is_between_members()) return size;
    throw refuse("cut off before the end of its packed data; it may still be being written or copied");
  }
}

std::size_t source_text::read_raw(std::span<char> out) {
  const bool may_block = !source_.id;
  do {
    context_.check_going_on();
  } while (may_block && !file_.await_input(std::chrono::milliseconds(100)));
  const std::size_t size = file_.read_some(out.data(), out.size());
  context_.bytes_read += size;
  return size;
}

void source_text::transcode(byte_buffer& out) {
  using enum detail::iconv_converter::stop;
  std::string_view rest = undecoded_.view();
  for (auto stop = wide_->convert(rest, out); stop == at_bad_bytes || (stop == within_character && has_ended_);
       stop = wide_->convert(rest, out)) {
    out.append(detail::broken_unit);
    detail::take_prefix(rest, context_.unit_size);
  }
  undecoded_.assign(rest);
}

}  // namespace logweld::io
