#include "python/core/library.hpp"

#include <nanobind/ndarray.h>

#include <map>

#include "python/core/pixels.hpp"

namespace bifovea::python {

using Tensor = nb::dlpack::dltensor;

/// DLPackExchangeAPI of DLPack 1.3, which nanobind does not declare.
struct ExchangeTable {
  std::uint32_t major, minor;
  const ExchangeTable* older;
  std::array<void*, 3> owning_calls;
  int (*describe)(void* object, Tensor* tensor);
  int (*current_stream)(std::int32_t device_type, std::int32_t device, void** stream);
};

namespace {

using detail::concat;

/// DLManagedTensorVersioned.
struct VersionedTensor {
  std::uint32_t major, minor;
  void *context, *deleter;
  std::uint64_t flags;
  Tensor tensor;
};

constexpr std::uint64_t read_only_flag = 1;

const ExchangeTable* exchange_table_of(nb::handle type) {
  constexpr const char* capsule_name = "dlpack_exchange_api";
  const nb::object capsule = nb::getattr(type, "__dlpack_c_exchange_api__", nb::none());
  if (PyCapsule_IsValid(capsule.ptr(), capsule_name) == 0) return nullptr;
  const auto* table =
      static_cast<const ExchangeTable*>(PyCapsule_GetPointer(capsule.ptr(), capsule_name));
  while (table != nullptr && table->major != 1) table = table->older;
  return table != nullptr && table->describe != nullptr ? table : nullptr;
}

Layout layout_of_buffer(nb::handle object) {
  Layout layout;
  Py_buffer view;
  if (PyObject_GetBuffer(object.ptr(), &view, PyBUF_RECORDS_RO) != 0) {
    PyErr_Clear();  // Dates have no buffer, and no algorithm either.
    return layout;
  }
  std::string_view format = view.format;
  layout.swapped = format.starts_with('>');
  if (format.find_first_of("<>=@") == 0) format.remove_prefix(1);
  constexpr std::string_view codes = "?efBHILQhil";
  constexpr std::string_view kinds = "bffuuuuuiii";
  if (const std::size_t code = codes.find(format); format.size() == 1 && code < codes.size()) {
    layout.element = element_type_for(kinds[code], view.itemsize);
  }
  layout.data = static_cast<std::byte*>(view.buf);
  layout.writable = view.readonly == 0;
  layout.rank = view.ndim;
  std::copy_n(view.shape, std::min(view.ndim, 4), layout.shape.begin());
  std::copy_n(view.strides, std::min(view.ndim, 4), layout.strides.begin());
  PyBuffer_Release(&view);
  return layout;
}

Layout layout_of_tensor(const Tensor& tensor, const char* name) {
  Layout layout;
  const int place = tensor.device.device_type;
  if (place == nb::device::cuda::value || place == nb::device::cuda_managed::value) {
    layout.card = tensor.device.device_id;
  } else if (place != nb::device::cpu::value && place != nb::device::cuda_host::value) {
    throw ParameterError(concat(name, " must be on the host or on a CUDA device, not on DLPack's ",
                                "device type ", place));
  }
  constexpr std::string_view kinds = "iuf---b";
  const std::uint64_t bytes = tensor.dtype.bits / 8;
  if (tensor.dtype.lanes == 1 && tensor.dtype.code < kinds.size()) {
    layout.element = element_type_for(kinds[tensor.dtype.code], bytes);
  }
  layout.data = static_cast<std::byte*>(tensor.data) + tensor.byte_offset;
  layout.rank = tensor.ndim;
  // Unsigned, because CuPy exports a negative stride as a huge one, which this wraps back.
  std::uint64_t packed = 1;
  for (int axis = std::min(tensor.ndim, 4) - 1; axis >= 0; --axis) {
    layout.shape[axis] = tensor.shape[axis];
    layout.strides[axis] = bytes * (tensor.strides != nullptr ? tensor.strides[axis] : packed);
    packed *= tensor.shape[axis];
  }
  return layout;
}

Layout layout_of_ours(nb::handle object) {
  Layout layout;
  const auto shape = nb::borrow<nb::tuple>(object.attr("_shape"));
  layout.rank = static_cast<int>(shape.size());
  for (int axis = 0; axis < layout.rank; ++axis) layout.shape[axis] = nb::cast<int>(shape[axis]);
  layout.element = nb::cast<const Pixels&>(object.attr("_pixels")).array.pixel().element;
  return layout;
}

/// The capsule is kept and not consumed, so that it frees the tensor itself when it is dropped.
Layout layout_of_capsule(nb::object capsule, const char* name) {
  Layout layout;
  if (PyCapsule_IsValid(capsule.ptr(), "dltensor") != 0) {
    layout = layout_of_tensor(
        *static_cast<Tensor*>(PyCapsule_GetPointer(capsule.ptr(), "dltensor")), name);
  } else {
    const auto* managed =
        static_cast<VersionedTensor*>(PyCapsule_GetPointer(capsule.ptr(), "dltensor_versioned"));
    if (managed == nullptr) throw nb::python_error();
    if (managed->major != 1) {
      throw ParameterError(concat(name, " is of DLPack version ", managed->major, ", not of 1"));
    }
    layout = layout_of_tensor(managed->tensor, name);
    layout.writable = (managed->flags & read_only_flag) == 0;
  }
  layout.capsule = std::move(capsule);
  return layout;
}

}  // namespace

const Library& library_of(nb::handle object, const char* name) {
  // Never destroyed, since the interpreter has ended by then. The GIL guards it.
  static auto& known = *new std::map<PyObject*, Library>;
  const nb::handle type = object.type();
  if (const auto found = known.find(type.ptr()); found != known.end()) return found->second;

  Library library{nb::borrow(type),
                  call_method(loaded_module("bifovea._libraries"), "library_of", object, name)};
  library.is_numpy = nb::cast<bool>(library.adapter.attr("is_numpy"));
  library.is_ours = nb::cast<bool>(library.adapter.attr("is_ours"));
  library.speaks_dlpack = nb::cast<bool>(library.adapter.attr("speaks_dlpack"));
  library.tells_stream = nb::cast<bool>(library.adapter.attr("tells_stream"));
  // Those functions order nothing, which is right only for work on the library's own stream.
  if (library.tells_stream) library.exchange = exchange_table_of(type);
  return known.emplace(type.ptr(), std::move(library)).first->second;
}

const Library& numpy_library() {
  static const Library* library = nullptr;
  if (library == nullptr)
    library = &library_of(call_method(loaded_module("numpy"), "empty", 0), "");
  return *library;
}

nb::dlpack::dtype dlpack_type_of(ElementType element) {
  using Code = nb::dlpack::dtype_code;
  const char kind = kind_of(element);
  const Code code = kind == 'u'   ? Code::UInt
                    : kind == 'i' ? Code::Int
                    : kind == 'f' ? Code::Float
                                  : Code::Bool;
  return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(8 * bytes_in(element)), 1};
}

Layout layout_of(nb::handle object, const Library& library, const char* name, CUstream_st* stream) {
  if (library.is_numpy) return layout_of_buffer(object);
  if (library.is_ours) return layout_of_ours(object);
  if (library.exchange == nullptr) {
    return layout_of_capsule(
        call_method(library.adapter, "export", object, reinterpret_cast<std::uintptr_t>(stream)),
        name);
  }
  Tensor tensor;
  if (library.exchange->describe(object.ptr(), &tensor) != 0) throw nb::python_error();
  return layout_of_tensor(tensor, name);
}

std::optional<CUstream_st*> Home::current_stream() const {
  if (!library->tells_stream) return std::nullopt;
  void* stream = nullptr;
  if (library->exchange == nullptr) {
    stream = PyLong_AsVoidPtr(call_method(library->adapter, "current_stream", card).ptr());
  } else {
    library->exchange->current_stream(nb::device::cuda::value, card, &stream);
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  return static_cast<CUstream_st*>(stream);
}

}  // namespace bifovea::python
