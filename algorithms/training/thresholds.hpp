// Every threshold of a pose is set on examples that it did not learn from.
#pragma once

#include "training/sampler.hpp"

namespace bifovea::training {

/// The held-out crops and scenes of one pose, and the means to try a cascade on them.
struct Validation {
  Queue& queue;
  Sampler& sampler;
  const ExampleStore& store;
  Recipe recipe;
  int samples;
};

/// Sets the last stage's threshold so that it loses few crops, and at most to `ceiling`. Returns
/// the share that pass.
double set_stage_threshold(const Validation& validation, sparse::Pose& stages, int ceiling);

/// Raises the last threshold until few windows of the scenes pass, which makes poses comparable.
/// Crops that now fail there need not get so far, so the earlier thresholds rise too.
sparse::Pose with_final_thresholds(Validation validation, sparse::Pose stages, double false_rate);

}  // namespace bifovea::training
