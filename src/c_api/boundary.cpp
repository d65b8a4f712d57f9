#include "c_api/boundary.hpp"

#include <exception>
#include <new>
#include <stdexcept>

#include "logweld/reject_limit.hpp"
#include "logweld/version.hpp"

namespace logweld::c_api {
namespace {

struct stopped : std::exception {};

// It allocates nothing, so it can report a lack of memory.
logweld_status report(logweld_error* error, logweld_status status, const char* reason, std::string_view detail,
                      std::size_t offset = 0) noexcept {
  if (error == nullptr) return status;
  error->status = status;
  error->reason = reason;
  error->offset = offset;
  constexpr std::size_t room = sizeof error->detail - 1;
  error->detail[detail::excerpt(detail, room).copy(error->detail, room)] = '\0';
  return status;
}

}  // namespace

logweld_status report_exception(logweld_error* error) noexcept try { throw; } catch (const stopped&) {
  return report(error, LOGWELD_STOPPED, "stopped", "a callback stopped the call");
} catch (const std::bad_alloc&) {
  return report(error, LOGWELD_NO_MEMORY, "no_memory", "out of memory");
} catch (const option_error& cause) {
  return report(error, LOGWELD_BAD_OPTION, "bad_option", cause.what());
} catch (const std::invalid_argument& cause) {
  return report(error, LOGWELD_BAD_ARGUMENT, "bad_argument", cause.what());
} catch (const std::exception& cause) {
  return report(error, LOGWELD_FAILED, "failed", cause.what());
} catch (...) {
  return report(error, LOGWELD_FAILED, "failed", "a callback threw an exception");
}

logweld_status report(const reject& bad, logweld_error* error) noexcept {
  return report(error, LOGWELD_REJECTED, to_string(bad.reason).data(), bad.detail, bad.offset);
}

void refuse_null(const char* name) { throw std::invalid_argument(fmt::format("{} is NULL", name)); }

void obey(int answer) {
  if (answer != 0) throw stopped();
}

reject_handler calling(logweld_reject_callback on_reject, void* context) {
  return [callback = &LOGWELD_NEED(on_reject), context](const reject& bad) {
    const logweld_reject given{bad.line, to_string(bad.reason).data(), bad.offset, to_c(bad.detail), to_c(bad.text)};
    obey(callback(context, &given));
  };
}

logweld_counters to_c(const counters& counts) {
  return {counts.lines,    counts.parsed,   counts.blank,    counts.skipped,
          counts.rejected, counts.repaired, counts.conflicts};
}

}  // namespace logweld::c_api

const char* logweld_version() { return logweld::version.data(); }

logweld_status logweld_check_rejects(const char* max_rejects, const logweld_counters* counts, logweld_error* error) {
  using namespace logweld::c_api;
  using logweld::reject_limit;
  return guarded(error, [&] {
    const logweld_counters& run = LOGWELD_NEED(counts);
    const auto limit = max_rejects != nullptr ? reject_limit::parse(max_rejects) : reject_limit::by_default(true);
    const auto breach = limit.breach({.lines = run.lines, .parsed = run.parsed, .rejected = run.rejected});
    return breach ? report(error, LOGWELD_REJECTED, "too_many_rejects", *breach) : LOGWELD_OK;
  });
}
