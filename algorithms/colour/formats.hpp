// The layouts and colour spaces of convert_colour, and which arrays hold them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <bifovea/array_shape.hpp>

namespace bifovea::colour {

/// In the order of kernels_cl/colour/convert_colour.cl. Those up to `lab` may be targets too.
enum class Format : std::uint8_t {
  rgb,
  bgr,
  rgba,
  bgra,
  grey,
  ycbcr,
  ycrcb,
  hsv,
  lab,
  nv12,
  nv21,
  i420,
  p010,
  yuyv,
  uyvy,
  bayer
};

std::vector<std::string> source_names();
std::vector<std::string> target_names();
/// The name is one of those.
Format format_named(const std::string& name);

inline bool is_video(Format format) {
  return format >= Format::nv12 && format <= Format::uyvy;
}

/// Throws a ParameterError unless such an array can hold the source, and its type the target.
ArrayShape converted_shape(const ArrayShape& image, const std::string& source,
                           const std::string& target);

}  // namespace bifovea::colour
