#pragma once

#include "algorithms/training/feature_search.hpp"

namespace bifovea::training {

/// All that one stage leaves to the next.
struct PoseProgress {
  sparse::Pose stages;
  std::vector<Draw> negatives;
  std::uint32_t tiles_mined = 0;
};

/// Trains one pose's cascade, on a queue of its own.
class PoseTrainer {
 public:
  PoseTrainer(const Device& device, const ExampleStore& store, std::string name,
              const PoseRecipes& recipes, int samples);

  static std::size_t device_bytes(int samples);

  /// `progress` changes only if the stage is completed.
  StageReport add_stage(PoseProgress& progress);

  /// Sets the last threshold so that few windows of the held-out scenes pass, which makes poses
  /// comparable. Then raises the others as far as the validation samples that reach it allow.
  sparse::Pose finished(sparse::Pose stages);

 private:
  /// Returns the share of windows that pass the stages so far.
  double renew_negatives(PoseProgress& progress);
  sparse::Stage boost(const PoseProgress& progress);
  /// Raises the last stage's threshold until it loses the share `loss` of these validation samples,
  /// and drops those that fail.
  void raise_threshold(sparse::Pose& stages, double loss, std::vector<Draw>& draws);
  int final_threshold(const sparse::Pose& stages);

  const ExampleStore& store_;
  std::string name_;
  PoseRecipes recipes_;
  int samples_;
  Queue queue_;
  Sampler sampler_;
  FeatureSearch search_;
};

}  // namespace bifovea::training
