#pragma once

#include <cstdint>
#include <vector>

#include "colour/formats.hpp"

namespace bifovea::colour {

/// What kernels_cl/colour/integer_spaces.h looks up for this target, in whole vectors of four
/// words. It is empty if there is nothing.
const std::vector<std::uint32_t>& table_for(ElementType element, Format target);

}  // namespace bifovea::colour
