#include "training/pose_trainer.hpp"

#include <random>
#include <utility>

#include "training/boosting.hpp"

namespace bifovea::training {
namespace {

constexpr int most_tiles_per_sample = 10;

/// Short at first, since every window pays for those.
int stage_length(std::size_t stage) {
  constexpr std::array lengths{4, 4, 6, 8, 12, 16, 24, 32, 48, 64, 64, 96, 96, 128};
  return lengths[std::min(stage, lengths.size() - 1)];
}

/// Early stages must be quick to reject; later ones generalise better in smaller steps.
double learning_rate(std::size_t stage) {
  return stage < 5 ? 1.0 : stage < 8 ? 0.9 : 0.8;
}

SearchEffort search_effort(int samples) {
  return {.picks = std::clamp(samples / 16 * 4, 64, 16384),
          .climbers = std::clamp(samples / 2000, 2, 32),
          .changes = std::clamp(samples / 16, 8, 128),
          .rounds = 6};
}

/// What the crops show of the window.
Size field_of(const Recipe& recipe) {
  const auto side = [&](int box) {
    return std::min(box * (100 + 2 * recipe.margin) / 100, sparse::window_side) / 4 * 4;
  };
  return {side(recipe.box.width), side(recipe.box.height)};
}

}  // namespace

PoseTrainer::PoseTrainer(const Device& device, const ExampleStore& store, std::string name,
                         const PoseRecipes& recipes, int samples, const Cancellation& cancellation)
    : store_(store),
      cancellation_(cancellation),
      name_(std::move(name)),
      recipes_(recipes),
      samples_(samples),
      queue_(device),
      sampler_(device, 2 * samples),
      search_(device, search_effort(samples), 2 * samples) {}

std::size_t PoseTrainer::device_bytes(int samples) {
  return std::size_t{2} * (samples + search_effort(samples).picks) * (sample_bytes + 32);
}

StageReport PoseTrainer::add_stage(PoseProgress& progress) {
  PoseProgress next = progress;
  StageReport report;
  sampler_.use(queue_, next.stages);
  report.passed = renew_negatives(next);
  next.stages.push_back(boost(next));
  const int ceiling = std::exchange(next.stages.back().threshold, -sparse::score_bound);
  report.found = set_stage_threshold(validation(), next.stages, ceiling);
  if (report.found == 0) throw ParameterError("the validation crops of " + name_ + " are flat");
  for (const sparse::Stage& stage : next.stages) report.classifiers += std::ssize(stage.weaks);
  progress = std::move(next);
  return report;
}

// The harder half of the old negatives stays. Fresh tiles are mined for windows as hard as those,
// until the pool is full again or the time is up.
double PoseTrainer::renew_negatives(PoseProgress& progress) {
  const std::vector<int> scores =
      sampler_.paint(queue_, store_, recipes_.training, progress.negatives);
  std::vector<std::pair<int, Draw>> pool;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (scores[i] != rejected) pool.emplace_back(scores[i], progress.negatives[i]);
  }
  const auto harder = [](const auto& a, const auto& b) { return a.first > b.first; };
  std::ranges::stable_sort(pool, harder);
  const int kept = std::min(static_cast<int>(pool.size()), samples_ / 2);
  const int least_score = kept < std::ssize(pool) ? pool[kept].first : -sparse::score_bound;
  const std::size_t enough = pool.size() + (samples_ - kept);

  const int batch = tiles_in_a_batch(samples_);
  double tiles = 0;
  double passed = 0;
  for (; pool.size() < enough && tiles < most_tiles_per_sample * samples_; tiles += batch) {
    cancellation_.check();
    for (const Find& find : sampler_.mine(queue_, store_, recipes_.training, progress.tiles_mined,
                                          batch, least_score)) {
      if (find.window >= 0) pool.emplace_back(find.score, Draw{progress.tiles_mined, find.window});
      passed += find.passed;
      ++progress.tiles_mined;
    }
  }
  std::ranges::stable_sort(pool, harder);
  pool.resize(std::min<std::size_t>(pool.size(), samples_));
  // With none left to learn from, the old ones still widen the margin.
  if (!pool.empty()) progress.negatives.clear();
  for (const auto& [score, draw] : pool) progress.negatives.push_back(draw);
  return passed / (tiles * windows_in_a_tile);
}

sparse::Stage PoseTrainer::boost(const PoseProgress& progress) {
  const std::size_t number = progress.stages.size();
  std::vector<Draw> draws = positive_draws(number * samples_, samples_);
  draws.insert(draws.end(), progress.negatives.begin(), progress.negatives.end());
  const std::vector<int> scores = sampler_.paint(queue_, store_, recipes_.training, draws);
  WeightedClass positives(1, 0, std::span(scores).first(samples_));
  WeightedClass negatives(-1, samples_, std::span(scores).subspan(samples_));
  if (number == 0 && (positives.empty() || negatives.empty())) {
    throw ParameterError(positives.empty()
                             ? "the crops of " + name_ + " are flat: there is nothing to learn"
                             : "the negative images are flat: there is nothing to learn");
  }
  // With nothing left to tell apart, the stage is one classifier that never votes.
  if (positives.empty() || negatives.empty())
    return {{sparse::Weak{}}, progress.stages.back().threshold};

  std::mt19937 random(recipes_.training.seed * sparse::most_stages + number);
  search_.restart(field_of(recipes_.training));
  sparse::Stage stage;
  for (int i = 0; i < stage_length(number); ++i) {
    cancellation_.check();
    std::vector<std::uint32_t> picks;
    positives.pick(search_.picks_per_class(), random(), picks);
    negatives.pick(search_.picks_per_class(), random(), picks);
    const Feature feature = search_.next(queue_, sampler_, picks, random());
    const auto bins = search_.bins(queue_, sampler_, static_cast<int>(draws.size()), feature);
    const Votes votes =
        fit_votes(positives.shares(bins), negatives.shares(bins), learning_rate(number));
    positives.add_votes(bins, votes);
    negatives.add_votes(bins, votes);
    stage.weaks.push_back({feature.pairs, feature.coarseness, votes});
  }
  // Where the classes part widely, the gap goes to objects less like the crops.
  stage.threshold = negatives.score_of_hardest(0.02);
  return stage;
}

sparse::Pose PoseTrainer::finished(const sparse::Pose& stages, double false_rate) {
  cancellation_.check();
  return with_final_thresholds(validation(), stages, false_rate);
}

}  // namespace bifovea::training
