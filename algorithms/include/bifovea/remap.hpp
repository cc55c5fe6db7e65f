// Warping an image through a map, as cv::remap with INTER_LINEAR and a border of 0.
//
//     Remapper remapper(device, {photo.size(), 3, 8});
//     remapper.run(queue, photo, map, warped);
#pragma once

#include <bifovea/frame.hpp>

namespace bifovea {

/// The place in the input that an output pixel shows. A map of these lies in memory as CV_32FC2.
struct MapPoint {
  using Channels = std::array<float, 2>;

  float x = 0;
  float y = 0;
  friend bool operator==(MapPoint, MapPoint) = default;
};

class Remapper {
 public:
  /// The fractional bits that are kept of a map's coordinates. OpenCV 4 rounds to a 32nd of a
  /// pixel; so does OpenCV 5 for fixed-point maps, while for maps of floats it agrees with `fine`.
  enum Precision { thirty_seconds = 5, fine = 15 };

  Remapper(const Device& device, FrameFormat input, Precision precision = thirty_seconds);

  /// Enqueues the work, and returns at once. The output has the input's pixel type and the map's
  /// size, and must not overlap the input. A point that is not finite gives 0.
  void run(Queue& queue, const Frame& input, const Image<MapPoint>& map, const Frame& output) const;

  /// Warps, waits and downloads. Where memory is unified, both arguments are read in place.
  template <class Pixel>
  HostImage<Pixel> run(Queue& queue, const HostImage<Pixel>& input,
                       HostView<const MapPoint> map) const {
    const Image<Pixel> to(queue.device(), map.size());
    run_from_host(queue, input.view(), map, to);
    return queue.download(to);
  }

 private:
  void run_from_host(Queue& queue, const HostFrame& input, HostView<const MapPoint> map,
                     const Frame& output) const;

  FrameFormat format_;
  Kernel remap_;
};

}  // namespace bifovea
