#pragma once

#include "training/feature_search.hpp"
#include "training/thresholds.hpp"

namespace bifovea::training {

/// All that one stage leaves to the next.
struct PoseProgress {
  sparse::Pose stages;
  std::vector<Draw> negatives;
  std::uint32_t tiles_mined = 0;
};

/// A caller's wish to stop.
struct Cancellation {
  std::function<bool()> wished = {};

  void check() const {
    if (wished && wished()) throw Cancelled("the training was cancelled");
  }
};

/// Trains one pose's cascade, on a queue of its own.
class PoseTrainer {
 public:
  PoseTrainer(const Device& device, const ExampleStore& store, std::string name,
              const PoseRecipes& recipes, int samples, const Cancellation& cancellation);

  static std::size_t device_bytes(int samples);

  /// `progress` changes only if the stage is completed.
  StageReport add_stage(PoseProgress& progress);

  sparse::Pose finished(const sparse::Pose& stages, double false_rate);

 private:
  /// Returns the share of windows that pass the stages so far.
  double renew_negatives(PoseProgress& progress);
  /// The stage's threshold is the highest that is worth having.
  sparse::Stage boost(const PoseProgress& progress);
  Validation validation() { return {queue_, sampler_, store_, recipes_.validation, samples_}; }

  const ExampleStore& store_;
  const Cancellation& cancellation_;
  std::string name_;
  PoseRecipes recipes_;
  int samples_;
  Queue queue_;
  Sampler sampler_;
  FeatureSearch search_;
};

}  // namespace bifovea::training
