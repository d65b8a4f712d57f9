// What every native method of logweld.Native does: take Java's arguments, call the C ABI and report back.
#pragma once

#include <jni.h>

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <vector>

#include "logweld/logweld.h"

/// Defines a method of logweld.Native, whose body has `env` and `type`.
#define LOGWELD_NATIVE(Result, name, ...) \
  extern "C" JNIEXPORT Result JNICALL Java_logweld_Native_##name(JNIEnv* env, jclass type, __VA_ARGS__)

/// Defines one that makes a handle of the C ABI from its options.
#define LOGWELD_CONSTRUCTOR(name, kind)                                                         \
  LOGWELD_NATIVE(jlong, name, jbyteArray options) {                                             \
    return call::run(env, type, [&](call& c) {                                                  \
      return c.own(logweld_##kind##_new(c.options(options), c.error()), logweld_##kind##_free); \
    });                                                                                         \
  }

namespace logweld::jni {

/// A Java exception is pending, and ends the call.
struct thrown {};

/// What a logweld.Handle points to. That class lets one call at a time use it.
struct box {
  std::shared_ptr<void> handle;
  std::array<std::vector<char>, 2> inputs{};
  bool is_broken = false;  ///< It ran out of memory, and may only be freed.
};

/// A range of a byte[] or of a direct buffer, which Java has checked.
struct java_text {
  jbyteArray array;
  jobject buffer;
  jint offset, length;
};

/// A logweld.Output, with its array and that array's length.
struct java_output {
  jobject object;
  jbyteArray room;
  jint room_size;
};

/// One native call.
class call {
 public:
  // Clearing the error's long text too would slow a call on one line.
  call(JNIEnv* env, jclass type) : env_(env), type_(type) {
    error_.status = LOGWELD_OK;
    error_.reason = "";
    error_.offset = 0;
  }

  template <class Handle>
  Handle* use(jlong pointer) {
    return static_cast<Handle*>(open(pointer).handle.get());
  }

  /// Gives `made`, which a failed call leaves null, to Java.
  template <class Handle>
  jlong own(Handle* made, void (*release)(Handle*)) {
    if (made == nullptr) fail();
    return reinterpret_cast<jlong>(new box{std::shared_ptr<Handle>(made, release)});
  }

  /// An array is copied into the first box that was used, so no collection waits for the call. `slot` is 0 or 1.
  logweld_text read(const java_text& text, std::size_t slot = 0);
  std::string read(jbyteArray whole);

  /// `packed` has a NUL after each name and value. They last as long as this object.
  const char* const* options(jbyteArray packed);

  logweld_error* error() { return &error_; }
  void check(logweld_status status);

  /// False for a reject, which it gives to `out`.
  bool accepted(logweld_status status, const java_output& out);

  /// Returns the size.
  jint write(logweld_text text, const java_output& out);
  void write_ends(const std::vector<jint>& ends, const java_output& out);
  jbyteArray new_bytes(logweld_text text);
  jlongArray new_counts(const logweld_counters& counts);

  // The C ABI's callbacks. Their context is this object, and they pass on to the consumer that was set.
  void* forwarding_to(jobject consumer);
  static int on_reject(void* context, const logweld_reject* reject);
  static int on_total(void* context, const char* name, std::size_t size, int64_t total, uint64_t rows);

  /// Runs `work(call&)`. If that throws, a Java exception is pending and the result means nothing.
  template <class Work>
  static auto run(JNIEnv* env, jclass type, const Work& work) {
    using result = std::invoke_result_t<Work, call&>;
    call current(env, type);
    try {
      return work(current);
    } catch (const std::bad_alloc&) {
      current.raise_no_memory();
    } catch (const thrown&) {  // NOLINT(bugprone-empty-catch): Java has it
    }
    return result();
  }

 private:
  box& open(jlong pointer);
  [[noreturn]] void fail();
  void raise_no_memory();
  void check_java();

  template <class Send>
  static int forward(void* context, const Send& send);

  JNIEnv* env_;
  jclass type_;
  logweld_error error_;
  std::array<box*, 4> used_{};
  std::size_t used_count_ = 0;
  jobject consumer_ = nullptr;
  std::string option_text_;
  std::vector<const char*> options_;
};

}  // namespace logweld::jni
