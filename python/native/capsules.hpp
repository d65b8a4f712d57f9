// Arrow's PyCapsule interface.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "logweld/arrow.hpp"
#include "logweld/detail/arrow_export.hpp"
#include "native/module.hpp"

namespace logweld::python {

template <class Struct>
inline constexpr const char* capsule_name = "arrow_array_stream";
template <>
inline constexpr const char* capsule_name<ArrowSchema> = "arrow_schema";
template <>
inline constexpr const char* capsule_name<ArrowArray> = "arrow_array";

/// Moves the struct out.
template <class Struct>
arrow_owner<Struct> from_capsule(const py::object& capsule) {
  void* const held = PyCapsule_GetPointer(capsule.ptr(), capsule_name<Struct>);
  if (held == nullptr) throw py::error_already_set();
  return arrow_owner<Struct>(static_cast<Struct*>(held));
}

template <class Struct>
py::capsule to_capsule(arrow_owner<Struct> owner) {
  static_assert(std::is_standard_layout_v<arrow_owner<Struct>>, "a consumer takes the owner for its struct");
  return {new arrow_owner<Struct>(std::move(owner)), capsule_name<Struct>,
          [](void* held) { delete static_cast<arrow_owner<Struct>*>(held); }};
}

/// A schema or an array that can be exported any number of times, with no copy of its buffers.
template <class Struct>
class shared_arrow {
 public:
  explicit shared_arrow(arrow_owner<Struct> owner) {
    const auto kept = std::make_shared<arrow_owner<Struct>>(std::move(owner));
    root_ = {kept, kept->get()};
  }

  const Struct& operator*() const { return *root_; }
  arrow_owner<Struct> share() const { return share(root_); }

 private:
  using pointer = std::shared_ptr<const Struct>;

  static arrow_owner<Struct> share(const pointer& original) {
    using node = detail::exported_node<Struct, pointer>;
    auto made = std::make_unique<node>(original);
    for (std::int64_t i = 0; i < original->n_children; ++i)
      made->children.push_back(share(pointer(original, original->children[i])));
    return node::hand_over(std::move(made), *original);
  }

  pointer root_;
};

using shared_schema = shared_arrow<ArrowSchema>;

struct record_batch {
  shared_schema schema;
  shared_arrow<ArrowArray> array;
};

/// A stream of the record_batch objects that `batches` yields. Any thread may read it, with or without the GIL.
py::capsule export_stream(const shared_schema& schema, const py::iterator& batches);

}  // namespace logweld::python
