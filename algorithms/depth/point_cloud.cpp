#include <bifovea/depth.hpp>
#include <cmath>

namespace bifovea {

std::vector<CloudPoint> point_cloud(HostView<const float> metres, HostView<const Rgb> colours,
                                    const DepthGeometry& geometry) {
  detail::require_size("the colour image", colours.size(), metres.size());
  if (!(geometry.focal_x > 0 && geometry.focal_y > 0)) {
    throw ParameterError("a point cloud needs focal lengths of more than 0");
  }
  std::vector<CloudPoint> points;
  for (int y = 0; y < metres.size().height; ++y) {
    for (int x = 0; x < metres.size().width; ++x) {
      const float z = metres(x, y);
      if (!std::isfinite(z)) continue;
      points.push_back({static_cast<float>((x - geometry.centre_x) * z / geometry.focal_x),
                        static_cast<float>((y - geometry.centre_y) * z / geometry.focal_y), z,
                        colours(x, y)});
    }
  }
  return points;
}

}  // namespace bifovea
