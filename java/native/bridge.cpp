#include "native/bridge.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <span>
#include <string_view>

namespace logweld::jni {
namespace {

/// Each class loader has its own copy of this library. No class is held, so the loader can still be collected.
struct {
  jmethodID fail, refuse, grow, set_ends, pass_reject, pass_total;
} java;

logweld_text text_of(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

box& call::open(jlong pointer) {
  box& opened = *reinterpret_cast<box*>(pointer);  // NOLINT(performance-no-int-to-ptr)
  if (opened.is_broken) throw std::bad_alloc();
  used_.at(used_count_++) = &opened;
  return opened;
}

logweld_text call::read(const java_text& text, std::size_t slot) {
  const auto size = static_cast<std::size_t>(text.length);
  if (size == 0) return {"", 0};
  if (text.array == nullptr)
    return {static_cast<const char*>(env_->GetDirectBufferAddress(text.buffer)) + text.offset, size};
  std::vector<char>& copy = used_[0]->inputs.at(slot);
  if (copy.size() < size) copy.resize(size);
  env_->GetByteArrayRegion(text.array, text.offset, text.length, reinterpret_cast<jbyte*>(copy.data()));
  return {copy.data(), size};
}

std::string call::read(jbyteArray whole) {
  const jsize size = env_->GetArrayLength(whole);
  std::string text(static_cast<std::size_t>(size), '\0');
  env_->GetByteArrayRegion(whole, 0, size, reinterpret_cast<jbyte*>(text.data()));
  return text;
}

const char* const* call::options(jbyteArray packed) {
  option_text_ = read(packed);
  for (std::size_t at = 0; at < option_text_.size(); at += std::strlen(options_.back()) + 1)
    options_.push_back(&option_text_[at]);
  options_.push_back(nullptr);
  return options_.data();
}

void call::check(logweld_status status) {
  if (status != LOGWELD_OK) fail();
}

void call::check_java() {
  if (env_->ExceptionCheck() == JNI_TRUE) throw thrown();
}

void call::fail() {
  check_java();
  if (error_.status == LOGWELD_NO_MEMORY) throw std::bad_alloc();
  env_->CallStaticVoidMethod(type_, java.fail, jint{error_.status}, new_bytes(text_of(error_.detail)));
  throw thrown();
}

void call::raise_no_memory() {
  for (box* const each : std::span(used_).first(used_count_)) each->is_broken = true;
  if (env_->ExceptionCheck() == JNI_TRUE) return;
  if (auto* const kind = env_->FindClass("java/lang/OutOfMemoryError"))
    env_->ThrowNew(kind, "logweld is out of native memory, and the objects of that call can only be closed");
}

bool call::accepted(logweld_status status, const java_output& out) {
  if (status == LOGWELD_OK) return true;
  if (status != LOGWELD_REJECTED) fail();
  env_->CallStaticVoidMethod(type_, java.refuse, out.object, new_bytes(text_of(error_.reason)),
                             static_cast<jlong>(error_.offset), new_bytes(text_of(error_.detail)));
  check_java();
  return false;
}

jint call::write(logweld_text text, const java_output& out) {
  if (text.size > INT_MAX) throw std::bad_alloc();
  const auto size = static_cast<jint>(text.size);
  jbyteArray room = out.room;
  if (size > out.room_size) {
    room = static_cast<jbyteArray>(env_->CallObjectMethod(out.object, java.grow, size));
    check_java();
  }
  if (size != 0) env_->SetByteArrayRegion(room, 0, size, reinterpret_cast<const jbyte*>(text.data));
  return size;
}

void call::write_ends(const std::vector<jint>& ends, const java_output& out) {
  const auto count = static_cast<jint>(ends.size());
  auto* const room = static_cast<jintArray>(env_->CallObjectMethod(out.object, java.set_ends, count));
  check_java();
  env_->SetIntArrayRegion(room, 0, count, ends.data());
  check_java();
}

jbyteArray call::new_bytes(logweld_text text) {
  const auto size = static_cast<jint>(text.size);
  auto* const made = env_->NewByteArray(size);
  check_java();
  if (size != 0) env_->SetByteArrayRegion(made, 0, size, reinterpret_cast<const jbyte*>(text.data));
  return made;
}

jlongArray call::new_counts(const logweld_counters& counts) {
  const std::array all{counts.lines,    counts.parsed,   counts.blank,    counts.skipped,
                       counts.rejected, counts.repaired, counts.conflicts};
  auto* const made = env_->NewLongArray(all.size());
  check_java();
  env_->SetLongArrayRegion(made, 0, all.size(), reinterpret_cast<const jlong*>(all.data()));
  return made;
}

void* call::forwarding_to(jobject consumer) {
  consumer_ = consumer;
  return this;
}

/// A frame for each, or a long buffer's references would pile up.
template <class Send>
int call::forward(void* context, const Send& send) {
  call& self = *static_cast<call*>(context);
  if (self.env_->PushLocalFrame(4) != JNI_OK) return 1;
  try {
    send(self);
  } catch (const thrown&) {  // NOLINT(bugprone-empty-catch): it is found below
  }
  const bool failed = self.env_->ExceptionCheck() == JNI_TRUE;
  self.env_->PopLocalFrame(nullptr);
  return failed ? 1 : 0;
}

int call::on_reject(void* context, const logweld_reject* reject) {
  return forward(context, [&](call& self) {
    self.env_->CallStaticVoidMethod(self.type_, java.pass_reject, self.consumer_,
                                    self.new_bytes(text_of(reject->reason)), static_cast<jlong>(reject->offset),
                                    self.new_bytes(reject->detail), static_cast<jlong>(reject->line),
                                    self.new_bytes(reject->text));
  });
}

int call::on_total(void* context, const char* name, std::size_t size, int64_t total, uint64_t rows) {
  return forward(context, [&](call& self) {
    self.env_->CallStaticVoidMethod(self.type_, java.pass_total, self.consumer_, self.new_bytes({name, size}),
                                    jlong{total}, static_cast<jlong>(rows));
  });
}

LOGWELD_NATIVE(void, free, jlong pointer) {
  call::run(env, type, [&](call& /*current*/) { delete reinterpret_cast<box*>(pointer); });  // NOLINT(*-no-int-to-ptr)
}

extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* machine, void* /*reserved*/) {
  JNIEnv* env = nullptr;
  if (machine->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  auto* const calls = env->FindClass("logweld/Native");
  auto* const output = calls != nullptr ? env->FindClass("logweld/Output") : nullptr;
  const auto find = [&](auto get, jclass owner, const char* name, const char* signature) {
    return env->ExceptionCheck() == JNI_TRUE ? nullptr : (env->*get)(owner, name, signature);
  };
  java = {find(&JNIEnv::GetStaticMethodID, calls, "fail", "(I[B)V"),
          find(&JNIEnv::GetStaticMethodID, calls, "refuse", "(Llogweld/Output;[BJ[B)V"),
          find(&JNIEnv::GetMethodID, output, "grow", "(I)[B"),
          find(&JNIEnv::GetMethodID, output, "setEnds", "(I)[I"),
          find(&JNIEnv::GetStaticMethodID, calls, "passReject", "(Ljava/util/function/Consumer;[BJ[BJ[B)V"),
          find(&JNIEnv::GetStaticMethodID, calls, "passTotal", "(Llogweld/CardTotals$Visitor;[BJJ)V")};
  return env->ExceptionCheck() == JNI_TRUE ? JNI_ERR : JNI_VERSION_1_8;
}

}  // namespace logweld::jni
