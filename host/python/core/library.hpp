// Reading an array's layout from whichever library made it.
#pragma once

#include <nanobind/ndarray.h>

#include "python/core/array.hpp"

namespace bifovea::python {

struct ExchangeTable;

/// There is one for each type of array met so far, and it lasts as long as the process.
struct Library {
  nb::object type;
  nb::object adapter;                       ///< A Library of bifovea/_libraries.py.
  const ExchangeTable* exchange = nullptr;  ///< DLPack's C functions, if the type has them.
  bool is_numpy = false;
  bool is_ours = false;
  bool speaks_dlpack = false;
  bool tells_stream = false;
};

const Library& library_of(nb::handle object, const char* name);
const Library& numpy_library();

/// An array of any rank. Only its first four axes are described.
struct Layout {
  nb::object capsule;
  std::byte* data = nullptr;
  int card = Home::host;
  int rank = 0;
  std::array<std::int64_t, 4> shape{};
  std::array<std::int64_t, 4> strides{};  ///< In bytes.
  std::optional<ElementType> element;     ///< Nothing for a type that we do not have.
  bool swapped = false;                   ///< Its bytes are not in this machine's order.
  bool writable = true;
};

nb::dlpack::dtype dlpack_type_of(ElementType element);

/// Of our own arrays it has the shape and the element alone.
Layout layout_of(nb::handle object, const Library& library, const char* name, CUstream_st* stream);

}  // namespace bifovea::python
