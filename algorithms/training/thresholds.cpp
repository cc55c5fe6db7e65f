#include "training/thresholds.hpp"

namespace bifovea::training {
namespace {

/// The share of false windows that may pass, for each false detection in a million pixels. Most of
/// them stand alone, and grouping drops them.
constexpr double passing_per_false_rate = 4e-6;
/// Pruning the finished cascade may lose this many times what a stage lost in training.
constexpr double pruning_boldness = 1.5;

/// The early stages decide the speed, so they may lose more.
double allowed_loss(const sparse::Pose& stages) {
  return stages.size() <= 8 ? 0.002 : 0.0005;
}

/// Raises the last threshold, at most to `ceiling`, until it loses the share `loss` of the draws
/// that reach it. Keeps those that pass.
void raise_threshold(const Validation& on, sparse::Pose& stages, double loss, int ceiling,
                     std::vector<Draw>& draws) {
  on.sampler.use(on.queue, stages);
  const std::vector<int> scores = on.sampler.paint(on.queue, on.store, on.recipe, draws);
  std::vector<int> passing = scores;
  std::erase(passing, rejected);
  int& threshold = stages.back().threshold;
  if (!passing.empty()) {
    const auto lowest_kept = passing.begin() + static_cast<int>(loss * passing.size());
    std::ranges::nth_element(passing, lowest_kept);
    threshold = std::max(threshold, std::min(*lowest_kept, ceiling));
  }
  std::vector<Draw> kept;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (scores[i] >= threshold) kept.push_back(draws[i]);
  }
  draws = std::move(kept);
}

/// The score that the share `passing` of the scenes' windows reach.
int threshold_on_scenes(const Validation& on, const sparse::Pose& stages, double passing) {
  constexpr int batches = 8;
  const int batch = tiles_in_a_batch(on.samples);
  on.sampler.use(on.queue, stages);
  std::vector<Find> finds;
  for (int i = 0; i < batches; ++i) {
    std::ranges::copy_if(
        on.sampler.mine(on.queue, on.store, on.recipe, i * batch, batch, -sparse::score_bound),
        std::back_inserter(finds), [](const Find& find) { return find.passed > 0; });
  }
  std::ranges::sort(finds, std::greater{}, &Find::score);
  // A find was picked at random, so it stands for all that passed in its tile.
  double allowed = passing * batches * batch * windows_in_a_tile;
  for (const Find& find : finds) {
    allowed -= find.passed;
    if (allowed < 0) return find.score;
  }
  return stages.back().threshold;
}

}  // namespace

double set_stage_threshold(const Validation& validation, sparse::Pose& stages, int ceiling) {
  std::vector<Draw> draws = positive_draws(0, validation.samples);
  raise_threshold(validation, stages, allowed_loss(stages), ceiling, draws);
  return static_cast<double>(draws.size()) / validation.samples;
}

sparse::Pose with_final_thresholds(Validation validation, sparse::Pose stages, double false_rate) {
  stages.back().threshold =
      threshold_on_scenes(validation, stages, passing_per_false_rate * std::max(false_rate, 1.0));

  // Clean crops end far above the last threshold, and would prune away the doubtful objects.
  validation.recipe.harsh = 1;
  const int ceiling = stages.back().threshold - sparse::votes_per_bit;
  std::vector<Draw> found = positive_draws(0, validation.samples);
  raise_threshold(validation, stages, 0, ceiling, found);
  sparse::Pose pruned;
  for (sparse::Stage& stage : stages) {
    pruned.push_back(std::move(stage));
    raise_threshold(validation, pruned, pruning_boldness * allowed_loss(pruned), ceiling, found);
  }
  return pruned;
}

}  // namespace bifovea::training
