#pragma once

#include <bifovea/depth.hpp>
#include <span>
#include <string>

namespace bifovea::io {

std::string encode_ply(std::span<const CloudPoint> points);

}  // namespace bifovea::io
