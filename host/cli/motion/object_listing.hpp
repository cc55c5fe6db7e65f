#pragma once

#include <mutex>

#include "cli/motion/job.hpp"
#include "cli/outputs/outputs.hpp"

namespace bifovea::cli {

struct AnalysedFrame {
  std::int64_t number;
  double time;
  std::optional<Picture> picture;
  MotionResult result;
  std::vector<std::int64_t> ids;
};

/// The one file of --objects, to which every input's thread adds a frame's rows at a time.
class ObjectListing {
 public:
  ObjectListing(Outputs& files, const MotionJob& job);

  void add(const VideoInfo& input, const AnalysedFrame& frame);

 private:
  Outputs& files_;
  const MotionJob& job_;
  std::string path_;
  bool as_json_ = false;
  std::mutex mutex_;
  system::PendingFile* file_ = nullptr;
};

}  // namespace bifovea::cli
