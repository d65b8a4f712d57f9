#include "native/capsules.hpp"

#include <cerrno>
#include <exception>
#include <string>

namespace logweld::python {
namespace {

class iterator_stream {
 public:
  iterator_stream(shared_schema schema, py::object batches)
      : schema_(std::move(schema)), batches_(std::move(batches)) {}

  // NOLINTBEGIN(bugprone-exception-escape): taking the GIL throws only before pybind11 is set up
  static int get_schema(ArrowArrayStream* stream, ArrowSchema* out) noexcept {
    return of(stream).answer([&] { of(stream).schema_.share().move_to(out); });
  }

  static int get_next(ArrowArrayStream* stream, ArrowArray* out) noexcept {
    return of(stream).answer([&] { of(stream).next().move_to(out); });
  }

  static const char* get_last_error(ArrowArrayStream* stream) noexcept { return of(stream).failure_.c_str(); }

  static void release(ArrowArrayStream* stream) noexcept {
    stream->release = nullptr;
    // A consumer may hold it until after the interpreter has gone.
    if (Py_IsInitialized() == 0) return;
    const py::gil_scoped_acquire gil;
    delete &of(stream);
  }
  // NOLINTEND(bugprone-exception-escape)

 private:
  static iterator_stream& of(ArrowArrayStream* stream) { return *static_cast<iterator_stream*>(stream->private_data); }

  arrow_array next() {
    const auto batch = py::reinterpret_steal<py::object>(PyIter_Next(batches_.ptr()));
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return batch ? batch.cast<const record_batch&>().array.share() : arrow_array();
  }

  /// Once it has failed it always does, so that no consumer takes the failure for the end.
  template <class Work>
  int answer(const Work& work) {
    const py::gil_scoped_acquire gil;
    try {
      if (code_ == 0) work();
    } catch (const py::error_already_set& error) {
      code_ = error.matches(PyExc_ValueError) ? EINVAL : EIO;
      failure_ = error.what();
      failure_.resize(std::min(failure_.size(), failure_.find("\n\nAt:\n")));
      // Only a code and a message reach the consumer, so Ctrl-C is pressed again for its caller.
      if (error.matches(PyExc_KeyboardInterrupt)) PyErr_SetInterrupt();
    } catch (const std::exception& error) {
      code_ = EIO;
      failure_ = error.what();
    }
    return code_;
  }

  shared_schema schema_;
  py::object batches_;
  int code_ = 0;
  std::string failure_;
};

}  // namespace

py::capsule export_stream(const shared_schema& schema, const py::iterator& batches) {
  ArrowArrayStream made{.get_schema = iterator_stream::get_schema,
                        .get_next = iterator_stream::get_next,
                        .get_last_error = iterator_stream::get_last_error,
                        .release = iterator_stream::release,
                        .private_data = new iterator_stream(schema, batches)};
  return to_capsule(arrow_stream(&made));
}

}  // namespace logweld::python
