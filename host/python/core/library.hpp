// Reading an array's layout from whichever library made it.
#pragma once

#include "python/core/array.hpp"

namespace bifovea::python {

struct ExchangeTable;

/// There is one for each type of array met so far, and it lasts as long as the process.
struct Library {
  nb::object type;
  nb::object adapter;                       ///< A Library of bifovea/_libraries.py.
  const ExchangeTable* exchange = nullptr;  ///< DLPack's C functions, if the type has them.
  bool is_numpy = false;
  bool speaks_dlpack = false;
  bool tells_stream = false;
};

const Library& library_of(nb::handle object, const char* name);
const Library& numpy_library();

/// An array of any rank. Only its first three axes are described.
struct Layout {
  nb::object capsule;
  std::byte* data = nullptr;
  int card = Home::host;
  int rank = 0;
  std::array<std::int64_t, 3> shape{};
  std::array<std::int64_t, 3> strides{};  ///< In bytes.
  std::optional<ElementType> element;     ///< Nothing for a type that we do not have.
  bool swapped = false;                   ///< Its bytes are not in this machine's order.
  bool writable = true;
};

Layout layout_of(nb::handle object, const Library& library, const char* name, CUstream_st* stream);

}  // namespace bifovea::python
