#pragma once

#include "cli/motion/analysed_frame.hpp"
#include "cli/motion/job.hpp"

namespace bifovea::cli {

/// The one file of --objects, to which every input's thread adds a frame's rows at a time.
class ObjectListing {
 public:
  ObjectListing(Outputs& files, const MotionJob& job);

  void add(const VideoInfo& input, const AnalysedFrame& frame);

 private:
  const MotionJob& job_;
  bool as_json_;
  RowFile file_;
};

}  // namespace bifovea::cli
