#include "cli/outputs/component_text.hpp"

#include <array>
#include <charconv>

namespace bifovea::cli {
namespace {

/// The shortest text that reads back as the same number, with no exponent.
std::string exact(double value) {
  std::array<char, 64> text{};
  return {
      text.data(),
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed).ptr};
}

std::array<std::string, 7> fields_of(const Component& c) {
  return {std::to_string(c.box.x),
          std::to_string(c.box.y),
          std::to_string(c.box.width),
          std::to_string(c.box.height),
          std::to_string(c.area),
          exact(c.centre_x),
          exact(c.centre_y)};
}

}  // namespace

std::string component_csv(const Component& component) {
  std::string text;
  for (const std::string& field : fields_of(component))
    text.append(text.empty() ? "" : ",").append(field);
  return text;
}

std::string component_csv(const VolumeComponent& c) {
  return detail::concat(c.x, ',', c.y, ',', c.z, ',', c.width, ',', c.height, ',', c.depth, ',',
                        c.area, ',', exact(c.centre_x), ',', exact(c.centre_y), ',',
                        exact(c.centre_z));
}

std::string component_json(const Component& component) {
  const auto [x, y, w, h, area, cx, cy] = fields_of(component);
  return detail::concat("\"x\":", x, ",\"y\":", y, ",\"w\":", w, ",\"h\":", h, ",\"area\":", area,
                        ",\"cx\":", cx, ",\"cy\":", cy);
}

}  // namespace bifovea::cli
