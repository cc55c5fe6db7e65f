#pragma once

#include <bifovea/picture.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "cli/stereo/plan.hpp"

namespace bifovea::cli {

/// Grey or colour, with no alpha.
struct PicturePair {
  Picture left;
  Picture right;
};

/// What the job's outputs need of one pair.
struct StereoResult {
  HostImage<float> disparity;
  PicturePair pictures;  ///< Each is rectified if an output shows it.
  std::optional<HostImage<float>> metres = {};
  std::optional<HostImage<std::uint16_t>> millimetres = {};
  std::optional<HostImage<float>> confidence = {};
  std::int64_t number = 0;
};

/// The device's work for `bifovea stereo`, built once for all pairs.
class StereoAnalysis {
 public:
  StereoAnalysis(const Device& device, const StereoJob& job, const StereoPlan& plan);

  StereoResult run(PicturePair pair);

 private:
  struct Dense {
    StereoPipeline pipeline;
    SharedImage<std::int16_t> disparity;
  };
  struct Depth {
    DepthConverter converter;
    SharedImage<float> metres;
    SharedImage<std::uint16_t> millimetres;
  };
  using Matcher = std::variant<Dense, TileMatcher>;

  static Matcher make_matcher(const Device& device, const StereoJob& job, const StereoPlan& plan);
  StereoResult run_dense(Dense& dense, PicturePair pair);
  void replace_with(const Frame* rectified, Picture& picture);

  const StereoJob& job_;
  const StereoPlan& plan_;
  Queue queue_;
  Matcher matcher_;
  std::optional<Depth> depth_;
};

}  // namespace bifovea::cli
