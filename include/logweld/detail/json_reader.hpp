// Reading one JSON object through the tiers, cheapest first.
#pragma once

#include <string_view>

#include "logweld/detail/backend.hpp"
#include "logweld/detail/json_judge.hpp"
#include "logweld/detail/json_object.hpp"
#include "logweld/detail/json_repair.hpp"
#include "logweld/detail/json_tape.hpp"
#include "logweld/detail/tape_reader.hpp"
#include "logweld/result.hpp"

namespace logweld::detail {

class json_reader {
 public:
  json_reader(bool strict, const backend& backend)
      : strict_(strict), scan_first_(backend.fast_paths), first_tier_(backend) {}

  /// keys_may_clash() is true of an object that has this key.
  void reserve_key(std::string_view name) { first_tier_.reserve_key(name); }

  /// `text` is padded UTF-8 and no longer than a line. object() may point into it.
  bool read(std::string_view text, reject& error) {
    repaired_ = false;
    return read_standard(text, error) || (error.reason == reason::bad_json && repair(text, error));
  }

  const json_object& object() const { return object_; }

  /// If false, no key is repeated or reserved.
  bool keys_may_clash() const { return verdict_ != verdict::plain; }

  /// Whether the last text had to be mended.
  bool repaired() const { return repaired_; }

 private:
  /// Whether the first tier accepted the last text.
  bool scanned() const { return verdict_ != verdict::declined; }

  LOGWELD_INLINE bool read_standard(std::string_view text, reject& error) {
    verdict_ = verdict::declined;
    if (scan_first_ && has_braces(text)) scan(text);
    return verdict_ != verdict::declined || judge_.judge(text, object_, error);
  }

  /// If it fails, `error` tells of what is wrong besides the forms that could be mended.
  LOGWELD_NOINLINE bool repair(std::string_view text, reject& error) {
    if (!has_braces(trim_padding(text))) return false;
    const std::string_view mended = repair_.mend(text);
    if (mended == text) return false;
    if (strict_) {
      if (reject ignored; read_standard(mended, ignored)) error.detail += "; without `strict` it would be repaired";
      return false;
    }
    repaired_ = read_standard(mended, error);
    if (!repaired_) error.offset = repair_.origin_of(text, error.offset);
    return repaired_;
  }

  void scan(std::string_view text) {
    verdict_ = first_tier_.step_through(text, object_);
    if (scanned()) return;
    tape_.assign(text);
    first_tier_.read(tape_);
    verdict_ = tape_.verdicts.front();
    if (scanned()) object_ = first_tier_.sole_object(tape_);
  }

  bool strict_;
  bool scan_first_;
  json_tape tape_;
  tape_reader first_tier_;
  json_judge judge_;
  json_repair repair_;
  verdict verdict_ = verdict::declined;
  bool repaired_ = false;
  json_object object_;
};

}  // namespace logweld::detail
