// From a pair of raw frames to disparities, with nothing leaving the device on the way.
//
//     StereoRig rig = read_calibration({"left.yaml", "right.yaml"}).rig(format.size);
//     StereoPipeline pipeline(device, format, format, {SemiGlobalParameters{}, true, rig});
//     DepthConverter converter(device, rig.geometry(), pipeline.invalid());
//     pipeline.run(queue, left, right, disparity);
//     converter.run(queue, disparity, metres);
#pragma once

#include <bifovea/calibration.hpp>
#include <bifovea/stereo.hpp>

namespace bifovea {

struct StereoPipelineParameters {
  /// The frames' formats say how many bits count, in place of SemiGlobalParameters::bits.
  std::variant<BlockMatchParameters, SemiGlobalParameters> method = {};
  bool fill = false;  ///< Gives a disparity to every pixel that the left camera sees.
  std::optional<StereoRig> rig = std::nullopt;  ///< Without one, the frames must come rectified.
  bool confidence = false;                      ///< Also computes a confidence for each disparity.
  /// From 0 to 1. A disparity with less becomes invalid, even after filling.
  float min_confidence = 0;
};

/// Rectifies, turns to grey, matches and fills. It owns its scratch memory, so runs on different
/// queues or threads wait for one another.
class StereoPipeline {
 public:
  /// The two formats have one size. Colour is in the order red, green, blue.
  StereoPipeline(const Device& device, FrameFormat left, FrameFormat right,
                 const StereoPipelineParameters& parameters = {});
  StereoPipeline(StereoPipeline&& other) noexcept;
  StereoPipeline& operator=(StereoPipeline&& other) noexcept;
  ~StereoPipeline();

  /// Enqueues the work, and returns at once. Disparities count sixteenths of a pixel along the
  /// baseline, in the upright rectified left view, and grow with nearness wherever the second
  /// camera stands. What rectification left empty gets invalid().
  void run(Queue& queue, const Frame& left, const Frame& right,
           const Image<std::int16_t>& disparity);
  /// The same, after an upload. The first call allocates the images for that. Where memory is
  /// unified it reads the frames in place instead, and so waits for the work.
  void run(Queue& queue, const HostFrame& left, const HostFrame& right,
           const Image<std::int16_t>& disparity);

  [[nodiscard]] std::int16_t invalid() const;

  /// The chance that each of the last run's disparities is right to within a pixel, or 0 where
  /// there was none. Null unless `confidence` or `min_confidence` is set.
  [[nodiscard]] const Image<float>* confidence() const;

  /// The last run's rectified frames, in their inputs' formats; null if they came rectified.
  [[nodiscard]] const Frame* rectified_left() const;
  [[nodiscard]] const Frame* rectified_right() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
