#pragma once

#include "cli/outputs/picture_output.hpp"
#include "cli/saliency/job.hpp"

namespace bifovea::cli {

struct SaliencyOutputs {
  SaliencyOutputs(Outputs& files, const SaliencyJob& job, const MediaInputs& inputs);

  void end_video();

  PictureOutput map, overlay, thumbnail;
  std::map<SaliencyChannel, PictureOutput> conspicuity;
};

struct Attention {
  std::vector<Fixation> fixations;
  std::optional<Rect> crop;
};

/// Takes pictures of any size in turn, and writes what is drawn from each.
class SaliencyAnalysis {
 public:
  SaliencyAnalysis(const SaliencyJob& job, Queue& queue, const std::optional<Cascade>& cascade);

  Attention run(const MediaFrame& frame, SaliencyOutputs& outputs);

 private:
  Saliency& model_for(const MediaFrame& frame);

  const SaliencyJob& job_;
  Queue& queue_;
  std::optional<FaceDetector> detector_;
  std::optional<Saliency> model_;
  Size size_;
  std::size_t last_word_ = 0;
};

}  // namespace bifovea::cli
