// The rules of a tensor's shape and of its boxes, for TensorMaker and the operation to_tensor.
#pragma once

#include <optional>

#include <bifovea/array_shape.hpp>
#include <bifovea/parameter.hpp>

namespace bifovea::geometry {

/// `boxes` is the size of their table. Throws a ParameterError unless it suits that many images.
int count_crops(int images, std::optional<Size> boxes);

/// Throws a ParameterError unless the settings suit such pixels.
ArrayShape shape_of_tensor(PixelType pixel, const Settings& settings, int crops);

}  // namespace bifovea::geometry
