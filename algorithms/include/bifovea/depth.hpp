// From disparities to metres and to points. <bifovea/stereo_pipeline.hpp> starts at raw images.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <bifovea/calibration.hpp>

namespace bifovea {

/// Depth is the distance along the rectified left camera's axis. It takes images of any size.
class DepthConverter {
 public:
  /// `invalid` is the matcher's value for no disparity. Depths over `max_depth` count as unknown.
  DepthConverter(const Device& device, const DepthGeometry& geometry, std::int16_t invalid,
                 float max_depth = std::numeric_limits<float>::infinity());

  /// Each enqueues the work, and returns at once. Disparities count sixteenths of a pixel.
  /// Metres are +infinity where unknown; millimetres are 0 there, and beyond 65535.
  void run(Queue& queue, const Image<std::int16_t>& disparity, const Image<float>& metres) const;
  void run(Queue& queue, const Image<std::int16_t>& disparity,
           const Image<std::uint16_t>& millimetres) const;

  /// Uploads, converts to metres, waits and downloads.
  HostImage<float> run(Queue& queue, HostView<const std::int16_t> disparity) const;

 private:
  /// DepthRule of depth/depth.cl.
  struct Rule {
    float scale;
    float offset;
    float max_depth;
    std::int32_t invalid;
  };

  DepthConverter(const Program& program, Rule rule);
  static Rule rule_for(const DepthGeometry& geometry, std::int16_t invalid, float max_depth);

  Kernel to_metres_;
  Kernel to_millimetres_;
  Rule rule_;
};

/// In metres from the rectified left camera: x to the right, y down, z ahead.
struct CloudPoint {
  float x = 0;
  float y = 0;
  float z = 0;
  Rgb colour;
};

/// A point for each pixel of finite depth, row by row. `colours` is the rectified left image.
std::vector<CloudPoint> point_cloud(HostView<const float> metres, HostView<const Rgb> colours,
                                    const DepthGeometry& geometry);

}  // namespace bifovea
