// What every call of the C ABI does: check its arguments, and turn rejects and exceptions into a status.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "logweld/counters.hpp"
#include "logweld/logweld.h"
#include "logweld/options.hpp"
#include "logweld/result.hpp"

namespace logweld::c_api {

/// Call it in a catch block.
logweld_status report_exception(logweld_error* error) noexcept;
logweld_status report(const reject& bad, logweld_error* error) noexcept;

[[noreturn]] void refuse_null(const char* name);

/// Throws, so as to end the call, unless a callback answered 0.
void obey(int answer);

reject_handler calling(logweld_reject_callback on_reject, void* context);
logweld_counters to_c(const counters& counts);
inline logweld_text to_c(std::string_view text) { return {text.data(), text.size()}; }

/// Makes `array` view `texts`, and returns its start and size.
template <class Texts>
std::pair<const logweld_text*, std::size_t> lend(const Texts& texts, std::vector<logweld_text>& array) {
  array.resize(texts.size());
  std::ranges::transform(texts, array.begin(), [](std::string_view text) { return to_c(text); });
  return {array.data(), array.size()};
}

/// `*pointer`, or an error that names it.
#define LOGWELD_NEED(pointer) \
  (*((pointer) != nullptr ? (pointer) : (::logweld::c_api::refuse_null(#pointer), (pointer))))
#define LOGWELD_TEXT(data, size) ((size) == 0 ? std::string_view("") : std::string_view(&LOGWELD_NEED(data), size))

/// `work` returns a status, or nothing for LOGWELD_OK.
template <class Work>
logweld_status guarded(logweld_error* error, const Work& work) try {
  if constexpr (std::is_void_v<decltype(work())>) {
    work();
    return LOGWELD_OK;
  } else {
    return work();
  }
} catch (...) {
  return report_exception(error);
}

/// `make` returns what the handle holds.
template <class Handle, class Make>
Handle* new_handle(logweld_error* error, const Make& make) {
  Handle* made = nullptr;
  guarded(error, [&] { made = new Handle{make()}; });
  return made;
}

template <class Options>
Options read_options(const char* const* pairs) {
  Options options;
  for (; pairs != nullptr && pairs[0] != nullptr; pairs += 2) {
    if (pairs[1] == nullptr) throw option_error(detail::escaped(detail::excerpt(pairs[0])), "has no value");
    set_option(options, pairs[0], pairs[1]);
  }
  return options;
}

/// For a handle that is made from its `options` alone.
template <class Handle>
Handle* new_configured(const char* const* options, logweld_error* error) {
  return new_handle<Handle>(error, [&] { return read_options<decltype(Handle::options)>(options); });
}

}  // namespace logweld::c_api
