#pragma once

#include "cli/common/timings.hpp"
#include "cli/inputs/video_log.hpp"
#include "cli/stereo/analysis.hpp"

namespace bifovea::cli {

/// Over all pairs of a run.
struct StereoTotals {
  void add(const StereoResult& result);

  Size size;
  std::int64_t frames = 0;
  std::int64_t valid_pixels = 0;
  std::int64_t depth_pixels = 0;
  std::int64_t beyond_png = 0;  ///< Pixels whose depth is known, but does not fit in 16 bits.
  float nearest = std::numeric_limits<float>::infinity();
  float farthest = 0;
  double frames_per_second = 0;
  bool complete = true;
  VideoLog videos;
};

void report_stereo(const StereoJob& job, const CommonOptions& common, const DeviceInfo& device,
                   const StereoPlan& plan, const StereoTotals& totals, const Timings& timings);

}  // namespace bifovea::cli
