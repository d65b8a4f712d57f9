// The five classes. A call that gives text returns its size, or -1 for a reject.
#include <span>

#include "native/bridge.hpp"

namespace logweld::jni {

LOGWELD_CONSTRUCTOR(newLogParser, log_parser)
LOGWELD_CONSTRUCTOR(newSplitter, splitter)
LOGWELD_CONSTRUCTOR(newTimeParser, time_parser)
LOGWELD_CONSTRUCTOR(newJsonMerger, json_merger)
LOGWELD_CONSTRUCTOR(newCardExtractor, card_extractor)

namespace {

template <class Handle>
jint convert(JNIEnv* env, jclass type,
             logweld_status (*function)(Handle*, const char*, size_t, logweld_text*, logweld_error*), jlong pointer,
             const java_text& input, const java_output& out) {
  return call::run(env, type, [&](call& c) {
    auto* const handle = c.use<Handle>(pointer);
    const logweld_text text = c.read(input);
    logweld_text made;
    return c.accepted(function(handle, text.data, text.size, &made, c.error()), out) ? c.write(made, out) : -1;
  });
}

}  // namespace

LOGWELD_NATIVE(jlong, logParserForFile, jbyteArray options, jbyteArray start) {
  return call::run(env, type, [&](call& c) {
    const std::string text = c.read(start);
    return c.own(logweld_log_parser_for_file(c.options(options), text.data(), text.size(), c.error()),
                 logweld_log_parser_free);
  });
}

LOGWELD_NATIVE(jbyteArray, logSeparator, jlong pointer) {
  return call::run(env, type, [&](call& c) {
    logweld_text separator;
    c.check(logweld_log_parser_separator(c.use<logweld_log_parser>(pointer), &separator, c.error()));
    return c.new_bytes(separator);
  });
}

LOGWELD_NATIVE(jint, toJson, jlong pointer, jbyteArray array, jobject buffer, jint offset, jint length, jobject out,
               jbyteArray room, jint room_size) {
  return convert(env, type, logweld_log_parser_to_json, pointer, {array, buffer, offset, length},
                 {out, room, room_size});
}

LOGWELD_NATIVE(jint, extractCard, jlong pointer, jbyteArray array, jobject buffer, jint offset, jint length,
               jobject out, jbyteArray room, jint room_size) {
  return convert(env, type, logweld_card_extractor_extract, pointer, {array, buffer, offset, length},
                 {out, room, room_size});
}

LOGWELD_NATIVE(jint, split, jlong pointer, jbyteArray array, jobject buffer, jint offset, jint length, jobject output,
               jbyteArray room, jint room_size) {
  return call::run(env, type, [&](call& c) {
    auto* const splitter = c.use<logweld_splitter>(pointer);
    const java_output out{output, room, room_size};
    const logweld_text line = c.read({array, buffer, offset, length});
    const logweld_text* fields = nullptr;
    std::size_t count = 0;
    if (!c.accepted(logweld_splitter_split(splitter, line.data, line.size, &fields, &count, c.error()), out)) return -1;
    std::string joined;
    std::vector<jint> ends;
    joined.reserve(line.size);
    ends.reserve(count);
    for (const logweld_text& field : std::span(fields, count))
      ends.push_back(static_cast<jint>(joined.append(field.data, field.size).size()));
    c.write_ends(ends, out);
    return c.write({joined.data(), joined.size()}, out);
  });
}

/// The result means nothing if `out` was given a reject.
LOGWELD_NATIVE(jlong, parseTime, jlong pointer, jbyteArray array, jobject buffer, jint offset, jint length,
               jobject out) {
  return call::run(env, type, [&](call& c) {
    auto* const parser = c.use<logweld_time_parser>(pointer);
    const logweld_text text = c.read({array, buffer, offset, length});
    int64_t millis = 0;
    c.accepted(logweld_time_parser_parse(parser, text.data, text.size, &millis, c.error()), {out, nullptr, 0});
    return jlong{millis};
  });
}

LOGWELD_NATIVE(jint, merge, jlong pointer, jbyteArray array, jobject buffer, jint offset, jint length,
               jbyteArray second_array, jobject second_buffer, jint second_offset, jint second_length, jobject output,
               jbyteArray room, jint room_size) {
  return call::run(env, type, [&](call& c) {
    auto* const merger = c.use<logweld_json_merger>(pointer);
    const java_output out{output, room, room_size};
    const logweld_text first = c.read({array, buffer, offset, length});
    const logweld_text second = c.read({second_array, second_buffer, second_offset, second_length}, 1);
    logweld_text merged;
    const logweld_status status =
        logweld_json_merger_merge(merger, first.data, first.size, second.data, second.size, &merged, c.error());
    return c.accepted(status, out) ? c.write(merged, out) : -1;
  });
}

/// Returns the counters, and leaves the JSON's size in `size[0]`.
LOGWELD_NATIVE(jlongArray, toJsonLines, jlong pointer, jbyteArray array, jobject buffer, jint offset, jint length,
               jobject on_reject, jobject out, jintArray size) {
  return call::run(env, type, [&](call& c) {
    auto* const parser = c.use<logweld_log_parser>(pointer);
    const logweld_text lines = c.read({array, buffer, offset, length});
    logweld_text json;
    logweld_counters counts;
    c.check(logweld_log_parser_to_json_lines(parser, lines.data, lines.size, call::on_reject,
                                             c.forwarding_to(on_reject), &json, &counts, c.error()));
    const jint written = c.write(json, {out, nullptr, 0});
    env->SetIntArrayRegion(size, 0, 1, &written);
    return c.new_counts(counts);
  });
}

}  // namespace logweld::jni
