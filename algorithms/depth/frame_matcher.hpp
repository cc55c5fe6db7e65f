#pragma once

#include <bifovea/stereo_pipeline.hpp>

namespace bifovea::depth {

/// A dense matcher of any method, for rectified frames of any pixel type.
class FrameMatcher {
 public:
  FrameMatcher() = default;
  FrameMatcher(const FrameMatcher&) = delete;
  FrameMatcher& operator=(const FrameMatcher&) = delete;
  virtual ~FrameMatcher() = default;

  /// `disparity` is in the matcher's layout. `before_filling` may drop some of it.
  virtual void run(Queue& queue, const Frame& left, const Frame& right,
                   const Image<std::int16_t>& disparity,
                   const std::function<void()>& before_filling) = 0;

  [[nodiscard]] virtual std::int16_t invalid() const = 0;
  /// How far from a pixel its matching cost looks.
  [[nodiscard]] virtual int radius() const = 0;
};

std::unique_ptr<FrameMatcher> make_frame_matcher(const Device& device, FrameFormat left,
                                                 FrameFormat right, Side side,
                                                 const StereoPipelineParameters& parameters);

}  // namespace bifovea::depth
