#pragma once

#include <string_view>

#include <bifovea/internal/viola_jones.hpp>

namespace bifovea::io {

/// Either of OpenCV's formats. Throws a ParameterError that gives the line; whether the parts fit
/// together is left to ViolaJones::validate().
faces::ViolaJones parse_cascade_xml(std::string_view text);

}  // namespace bifovea::io
