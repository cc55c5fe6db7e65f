#include <algorithm>
#include <limits>

#include <bifovea/stereo.hpp>

namespace bifovea {
namespace {

template <class Value, class Convert>
HostImage<float> converted(HostView<const Value> values, Convert convert) {
  HostImage<float> pixels(values.size());
  for (int y = 0; y < values.size().height; ++y) {
    std::transform(values.row(y), values.row(y) + values.size().width, &pixels(0, y), convert);
  }
  return pixels;
}

}  // namespace

HostImage<float> to_pixels(HostView<const std::int16_t> disparity, std::int16_t invalid) {
  return converted(disparity, [invalid](std::int16_t value) {
    return value == invalid ? std::numeric_limits<float>::infinity()
                            : static_cast<float>(value) / disparity_scale;
  });
}

HostImage<float> to_pixels(HostView<const std::uint16_t> tile_disparity) {
  return converted(tile_disparity, [](std::uint16_t value) { return static_cast<float>(value); });
}

}  // namespace bifovea
