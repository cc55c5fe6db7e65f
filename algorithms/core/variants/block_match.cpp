#include "core/variants/block_match.hpp"

#include <algorithm>
#include <bit>

#include "core/variants/knobs.hpp"
#include "core/variants/sharing.hpp"

namespace bifovea::tuning {
namespace {

using detail::divide_up;
using detail::round_up;

constexpr int portable_local_bytes = 32 * 1024;
constexpr int nvidia_local_bytes = 40 * 1024;
constexpr int portable_group_size = 256;
/// Keeps each group short, since a GPU that drives a display can be interrupted only between them.
constexpr int tallest_band = 512;

int costs_per_word(const MatchProblem& problem) {
  return problem.wide_costs ? 1 : 2;
}

int local_bytes_per_pixel(const MatchProblem& problem, const MatchShape& shape) {
  return 4 * shape.lanes * shape.depth / costs_per_word(problem) + 16;
}

/// The few columns at the edges are not worth tuning.
int tuned(const Device& device, const MatchProblem& problem, Knob knobs::Match::*knob,
          int otherwise) {
  if (problem.clamped) return otherwise;
  return chosen(device, knobs::match(problem.disparities).*knob, otherwise);
}

/// The number of strips that leaves the fewest lanes of the group's last team idle.
int strips_in_group(const DeviceInfo& device, const MatchProblem& problem,
                    const MatchShape& shape) {
  const auto idle_share = [&](int strips) {
    const int items = strips * shape.lanes;
    return 1 - static_cast<double>(items) / round_up(items, device.lane_count);
  };
  const int most =
      std::min({portable_group_size / shape.lanes, most_group_pixels / shape.strip,
                portable_local_bytes / (shape.strip * local_bytes_per_pixel(problem, shape))});
  int best = 1;
  for (int strips = 2; strips <= most; ++strips) {
    if (idle_share(strips) < idle_share(best)) best = strips;
  }
  return best;
}

/// As many costs for each item as its registers hold: they share the loads, and a long strip
/// shares the columns that its windows overlap.
MatchShape nvidia_shape(const Device& device, const MatchProblem& problem) {
  const bool deep =
      !problem.clamped && problem.disparities > 128 && (problem.wide_costs || problem.block <= 31);
  MatchShape shape{};
  shape.variant = *variants::block_match.nvidia;
  shape.depth =
      costs_per_word(problem) * tuned(device, problem, &knobs::Match::words, deep ? 4 : 2);
  while (shape.depth * portable_group_size < problem.disparities) shape.depth *= 2;
  shape.lanes = round_up(divide_up(problem.disparities, shape.depth), 4);
  shape.strip = tuned(device, problem, &knobs::Match::strip,
                      problem.clamped             ? 4
                      : problem.disparities <= 64 ? 16
                                                  : 32);
  while (shape.strip * local_bytes_per_pixel(problem, shape) > nvidia_local_bytes) shape.strip /= 2;
  shape.strips = strips_in_group(device.info(), problem, shape);
  return shape;
}

/// The fewest candidates for each item, and so the longest strip. At SIMD16 an item of an Intel
/// iGPU has room for 32 words of costs, or half as many if its left pixels are not its group's.
MatchShape portable_shape(const Device& device, const MatchProblem& problem) {
  MatchShape shape{};
  shape.depth = problem.disparities <= 2 * portable_group_size ? 2 : 4;
  const int words = shape.depth / costs_per_word(problem);
  shape.segment_quads = problem.disparities / costs_per_word(problem) >= 64 ? 2 : 1;
  shape.lanes = round_up(divide_up(problem.disparities, shape.depth), 4 * shape.segment_quads);

  const bool is_alone = shape.lanes >= 24 && !problem.clamped;
  // Wide costs leave less room, and so does a small block, whose loads the compiler makes early.
  const int own_words = problem.wide_costs ? 16 : problem.block < 9 ? 24 : 32;
  const int most_words = problem.clamped ? 8 : is_alone ? own_words : 16;
  const int longest =
      std::min({tuned(device, problem, &knobs::Match::strip, 32), shape.lanes, most_words / words});
  // Intel's GPUs give local memory in powers of two, so a strip gives way to its padding.
  const int pixel_bytes = local_bytes_per_pixel(problem, shape);
  const int bytes =
      std::min<int>(std::bit_ceil<unsigned>(longest * (pixel_bytes - 16)), portable_local_bytes);
  shape.strip = is_alone ? std::min(longest, bytes / pixel_bytes / 2 * 2) : longest;
  while (shape.strip * pixel_bytes > portable_local_bytes) shape.strip -= 2;
  shape.strips = is_alone ? 1 : strips_in_group(device.info(), problem, shape);
  return shape;
}

/// How many groups the device runs at once. On a GPU their registers decide that.
int resident_groups(const DeviceInfo& device, const MatchProblem& problem,
                    const MatchShape& shape) {
  if (device.kind != DeviceKind::gpu) return 4 * device.compute_units;
  const int teams = divide_up(shape.strips * shape.lanes, device.lane_count);
  if (shape.variant.kind == Variant::portable) {
    // Local memory leaves room for about half of a unit's items.
    return std::max(
        device.compute_units * device.items_per_unit * 4 / 7 / (teams * device.lane_count), 1);
  }
  const int cost_words = shape.strip * shape.depth / costs_per_word(problem);
  const int resident_teams = cost_words > 64 ? 8 : cost_words > 32 ? 12 : 16;
  return device.compute_units * std::max(resident_teams / teams, 1);
}

/// Each band pays for filling its window, so bands are as tall as they can be while the groups
/// still fill the device, and no shorter than that filling.
int band_rows(const DeviceInfo& device, const MatchProblem& problem, const MatchShape& shape,
              int waves) {
  // Images side by side end at different times, so a batch gets several waves to even that out.
  constexpr int waves_of_a_batch = 4;
  const int resident = waves * resident_groups(device, problem, shape) /
                       divide_up(Sharing::images(), waves_of_a_batch);
  const int across = divide_up(problem.pixels.width, shape.strip * shape.strips);
  const int rows = divide_up(problem.pixels.height, std::max(resident / across, 1));
  return std::clamp(rows, std::min(problem.block / 2, 8), tallest_band);
}

}  // namespace

MatchShape match_shape(const Device& device, const MatchProblem& problem) {
  const Variant::Kind kind = pick_variant(device, variants::block_match, {.suits_cpu = false}).kind;
  MatchShape shape =
      kind == Variant::nvidia ? nvidia_shape(device, problem) : portable_shape(device, problem);
  const int waves = chosen(device, knobs::match(problem.disparities).waves, 1);
  shape.band_rows = band_rows(device.info(), problem, shape, waves);
  return shape;
}

}  // namespace bifovea::tuning
