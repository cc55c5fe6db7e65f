#pragma once

#include <bifovea/calibration.hpp>

namespace bifovea::depth {

/// Rectifies one camera's frames, and knows which of their pixels are empty.
class ViewRectifier {
 public:
  /// `radius` is how far the matcher's window reaches.
  ViewRectifier(const Device& device, FrameFormat format, const RectifiedCamera& camera, Side side,
                int radius);

  const Frame& run(Queue& queue, const Frame& raw) const;
  [[nodiscard]] const Frame& rectified() const { return rectified_; }
  [[nodiscard]] const Image<std::uint8_t>& coverage() const { return coverage_; }

 private:
  Remapper remapper_;
  Image<MapPoint> map_;
  Frame rectified_;
  Image<std::uint8_t> coverage_;
};

/// What a rig adds around a matcher: rectification before it, and after it the way back.
class RigStage {
 public:
  RigStage(const Device& device, FrameFormat left_format, FrameFormat right_format,
           const StereoRig& rig, int radius, std::int16_t invalid);

  /// The whole result, in the matcher's layout.
  [[nodiscard]] const Image<std::int16_t>& matched() const { return matched_; }
  void drop_unseen(Queue& queue, const Image<std::int16_t>& disparity) const;
  void turn_upright(Queue& queue, const Image<std::int16_t>& disparity) const;

  ViewRectifier left;
  ViewRectifier right;

 private:
  Side side_;
  int invalid_;
  Program program_;
  Kernel drop_unseen_;
  Kernel turn_upright_;
  Image<std::int16_t> matched_;
};

}  // namespace bifovea::depth
