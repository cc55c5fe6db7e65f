#pragma once

#include <bifovea/motion.hpp>
#include <bifovea/picture.hpp>

namespace bifovea::cli {

struct AnalysedFrame {
  std::int64_t number;
  double time;
  std::optional<Picture> picture;
  MotionResult result;
  std::vector<std::int64_t> ids;
  std::vector<TrackedFrame> settled;  ///< Frames up to this one.
};

}  // namespace bifovea::cli
