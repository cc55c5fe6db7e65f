#include "faces/sparse_roll.hpp"

#include "faces/scales.hpp"
#include "faces/sparse_grouping.hpp"

namespace bifovea::sparse {
namespace {

constexpr std::array half_steps_outward{-1, 0, 1, 2};
constexpr std::size_t most_faces = 0xffff / half_steps_outward.size();

}  // namespace

void RollProbe::set_rolls(std::span<const faces::Candidate> candidates) const {
  std::vector<double> weights(probed.size());
  std::vector<double> sums(probed.size());
  for (const faces::Candidate& candidate : candidates) {
    const std::size_t face = candidate.level / half_steps_outward.size();
    const double weight = candidate.score + weight_of_passing;
    weights[face] += weight;
    sums[face] += weight * rolls[candidate.level];
  }
  for (std::size_t i = 0; i < probed.size(); ++i) {
    if (weights[i] == 0) continue;
    probed[i]->roll = static_cast<float>(nearest_turn(faces::nearest(sums[i] / weights[i])));
  }
}

std::vector<RollProbe> roll_probes(std::span<Face> found, const Model& model,
                                   const faces::Pyramid& pyramid) {
  const auto [least, most] = std::ranges::minmax(model.rolls);
  if (least == most) return {};
  const int half_step = (most - least) / (static_cast<int>(model.rolls.size()) - 1) / 2;
  std::vector<RollProbe> probes;
  for (Face& face : found) {
    const auto roll = static_cast<int>(face.roll);
    const bool clockwise = 3 * std::abs(roll - most) <= half_step;
    if (!clockwise && 3 * std::abs(roll - least) > half_step) continue;
    if (probes.empty() || probes.back().probed.size() == most_faces) probes.emplace_back();
    RollProbe& probe = probes.back();
    probe.probed.push_back(&face);
    for (const int steps : half_steps_outward) {
      probe.rolls.push_back(clockwise ? most + steps * half_step : least - steps * half_step);
      probe.jobs.push_back(tile_about(face.box, nearest_turn(probe.rolls.back()),
                                      pyramid.photo_size(), model.box, pyramid.levels()));
      probe.jobs.back().layer = static_cast<int>(probe.jobs.size()) - 1;
    }
  }
  return probes;
}

}  // namespace bifovea::sparse
