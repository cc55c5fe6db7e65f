#pragma once

#include <bifovea/stereo_pipeline.hpp>

#include "depth/guides.hpp"

namespace bifovea::depth {

/// A dense matcher of any method, for rectified frames of any pixel type.
class FrameMatcher {
 public:
  FrameMatcher() = default;
  FrameMatcher(const FrameMatcher&) = delete;
  FrameMatcher& operator=(const FrameMatcher&) = delete;
  virtual ~FrameMatcher() = default;

  /// `disparity` is in the matcher's layout.
  virtual void run(Queue& queue, const Frame& left, const Frame& right,
                   const Image<std::int16_t>& disparity) = 0;
  /// Matches again, so as to leave fewer holes on blank surfaces. False if the method cannot.
  virtual bool run_boldly(Queue& queue, const Guides& guides,
                          const Image<std::int16_t>& disparity) = 0;

  [[nodiscard]] virtual std::int16_t invalid() const = 0;
  /// How far from a pixel its matching cost looks.
  [[nodiscard]] virtual int radius() const = 0;
};

std::unique_ptr<FrameMatcher> make_frame_matcher(const Device& device, FrameFormat left,
                                                 FrameFormat right, Side side,
                                                 const StereoPipelineParameters& parameters);

}  // namespace bifovea::depth
