#pragma once

#include <bifovea/picture.hpp>

#include "python/core/array.hpp"

namespace bifovea::python {

/// A copy of a host array of 1 to 4 channels of 8 or 16 bits, and the reverse.
Picture to_picture(nb::handle image, const char* name);
nb::object to_numpy(const Picture& picture);

}  // namespace bifovea::python
