// The five classes, a line or a buffer at a time.
#include <stdexcept>

#include "c_api/boundary.hpp"
#include "c_api/line_handles.hpp"
#include "logweld/separator_finder.hpp"

using namespace logweld::c_api;

namespace {

logweld_status give(const logweld::result<std::string_view>& text, logweld_text& out, logweld_error* error) {
  if (!text) return report(text.error(), error);
  out = to_c(*text);
  return LOGWELD_OK;
}

}  // namespace

logweld_splitter* logweld_splitter_new(const char* const* options, logweld_error* error) {
  return new_configured<logweld_splitter>(options, error);
}

void logweld_splitter_free(logweld_splitter* splitter) { delete splitter; }

logweld_status logweld_splitter_split(logweld_splitter* splitter, const char* line, size_t size,
                                      const logweld_text** fields, size_t* count, logweld_error* error) {
  return guarded(error, [&] {
    auto out = std::tie(LOGWELD_NEED(fields), LOGWELD_NEED(count));
    const auto cut = LOGWELD_NEED(splitter).object.split(LOGWELD_TEXT(line, size));
    if (!cut) return report(cut.error(), error);
    out = lend(*cut, splitter->fields);
    return LOGWELD_OK;
  });
}

logweld_time_parser* logweld_time_parser_new(const char* const* options, logweld_error* error) {
  return new_configured<logweld_time_parser>(options, error);
}

void logweld_time_parser_free(logweld_time_parser* parser) { delete parser; }

logweld_status logweld_time_parser_parse(logweld_time_parser* parser, const char* text, size_t size,
                                         int64_t* epoch_millis, logweld_error* error) {
  return guarded(error, [&] {
    int64_t& out = LOGWELD_NEED(epoch_millis);
    const auto millis = LOGWELD_NEED(parser).object.parse(LOGWELD_TEXT(text, size));
    if (!millis) return report(millis.error(), error);
    out = *millis;
    return LOGWELD_OK;
  });
}

logweld_json_merger* logweld_json_merger_new(const char* const* options, logweld_error* error) {
  return new_configured<logweld_json_merger>(options, error);
}

void logweld_json_merger_free(logweld_json_merger* merger) { delete merger; }

logweld_status logweld_json_merger_merge(logweld_json_merger* merger, const char* first, size_t first_size,
                                         const char* second, size_t second_size, logweld_text* merged,
                                         logweld_error* error) {
  return guarded(error, [&] {
    return give(LOGWELD_NEED(merger).object.merge(LOGWELD_TEXT(first, first_size), LOGWELD_TEXT(second, second_size)),
                LOGWELD_NEED(merged), error);
  });
}

logweld_card_extractor* logweld_card_extractor_new(const char* const* options, logweld_error* error) {
  return new_configured<logweld_card_extractor>(options, error);
}

void logweld_card_extractor_free(logweld_card_extractor* extractor) { delete extractor; }

logweld_status logweld_card_extractor_extract(logweld_card_extractor* extractor, const char* row, size_t size,
                                              logweld_text* card, logweld_error* error) {
  return guarded(error, [&] {
    return give(LOGWELD_NEED(extractor).object.extract(LOGWELD_TEXT(row, size)), LOGWELD_NEED(card), error);
  });
}

logweld_log_parser* logweld_log_parser_new(const char* const* options, logweld_error* error) {
  return new_configured<logweld_log_parser>(options, error);
}

logweld_log_parser* logweld_log_parser_for_file(const char* const* options, const char* start, size_t size,
                                                logweld_error* error) {
  return new_handle<logweld_log_parser>(
      error, [&] { return resolve_separator(read_options<logweld::log_options>(options), LOGWELD_TEXT(start, size)); });
}

logweld_status logweld_log_parser_separator(const logweld_log_parser* parser, logweld_text* separator,
                                            logweld_error* error) {
  return guarded(error, [&] { LOGWELD_NEED(separator) = to_c(LOGWELD_NEED(parser).options.separator_or_default()); });
}

void logweld_log_parser_free(logweld_log_parser* parser) { delete parser; }

logweld_status logweld_log_parser_to_json(logweld_log_parser* parser, const char* line, size_t size, logweld_text* json,
                                          logweld_error* error) {
  return guarded(error, [&] {
    LOGWELD_NEED(parser).record.reset();
    logweld_text& out = LOGWELD_NEED(json);
    const auto record = parser->object.parse(LOGWELD_TEXT(line, size));
    if (!record) return report(record.error(), error);
    out = to_c(parser->record.emplace(*record).json());
    return LOGWELD_OK;
  });
}

logweld_status logweld_log_parser_field(logweld_log_parser* parser, const char* name, size_t size, logweld_text* value,
                                        logweld_error* error) {
  return guarded(error, [&] {
    const auto& record = LOGWELD_NEED(parser).record;
    if (!record) throw std::invalid_argument("the parser's last call was not a _to_json that succeeded");
    LOGWELD_NEED(value) = to_c(record->field(LOGWELD_TEXT(name, size)).value_or(std::string_view()));
  });
}

logweld_status logweld_log_parser_to_json_lines(logweld_log_parser* parser, const char* lines, size_t size,
                                                logweld_reject_callback on_reject, void* context, logweld_text* json,
                                                logweld_counters* counts, logweld_error* error) {
  return guarded(error, [&] {
    auto out = std::tie(LOGWELD_NEED(json), LOGWELD_NEED(counts));
    LOGWELD_NEED(parser).record.reset();
    parser->lines.assign({});
    const auto counted =
        parser->object.to_json_lines(LOGWELD_TEXT(lines, size), parser->lines, calling(on_reject, context));
    out = std::pair(to_c(parser->lines.view()), to_c(counted));
  });
}
