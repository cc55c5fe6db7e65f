#include "io/codecs/ply.hpp"

namespace bifovea::io {

std::string encode_ply(std::span<const CloudPoint> points) {
  constexpr std::size_t vertex_bytes = 3 * sizeof(float) + sizeof(Rgb);
  static_assert(offsetof(CloudPoint, colour) + sizeof(Rgb) == vertex_bytes);
  std::string bytes = detail::concat(
      "ply\nformat binary_little_endian 1.0\n"
      "comment metres from the left camera: x right, y down, z ahead\n"
      "element vertex ",
      points.size(),
      "\nproperty float x\nproperty float y\nproperty float z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n");
  bytes.reserve(bytes.size() + points.size() * vertex_bytes);
  for (const CloudPoint& point : points) {
    bytes.append(reinterpret_cast<const char*>(&point), vertex_bytes);
  }
  return bytes;
}

}  // namespace bifovea::io
