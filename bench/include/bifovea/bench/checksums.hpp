#pragma once

#include <bifovea/faces.hpp>
#include <bifovea/internal/checksum.hpp>
#include <bifovea/labeling.hpp>

namespace bifovea::bench {

/// `Value` must have no padding.
template <class Value>
std::string values_checksum(const std::vector<Value>& values) {
  return detail::checksum(
      {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
}

template <class Pixel>
std::string image_checksum(const HostImage<Pixel>& image) {
  return values_checksum(image.pixels());
}

/// Of each component's box, area and centre.
inline std::string components_checksum(const std::vector<Component>& components) {
  std::vector<double> numbers;
  for (const auto& [box, area, centre_x, centre_y] : components) {
    for (const int whole : {box.x, box.y, box.width, box.height, area}) numbers.push_back(whole);
    numbers.insert(numbers.end(), {centre_x, centre_y});
  }
  return values_checksum(numbers);
}

inline std::string faces_checksum(const std::vector<Face>& faces) {
  static_assert(sizeof(Face) == sizeof(Rect) + 2 * sizeof(float), "padding would count");
  return values_checksum(faces);
}

}  // namespace bifovea::bench
