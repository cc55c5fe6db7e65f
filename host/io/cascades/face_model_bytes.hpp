#pragma once

#include <string_view>

namespace bifovea::io {

/// The bytes of models/faces.cascade, or none in a build that leaves the model out.
std::string_view face_model_bytes();

}  // namespace bifovea::io
