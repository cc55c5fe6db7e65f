#include "core/variants/semi_global.hpp"

#include <algorithm>
#include <bit>

#include "core/variants/knobs.hpp"

namespace bifovea::tuning {
namespace {

using detail::divide_up;
using detail::round_up;

constexpr int highest_cost = 32;
constexpr int most_planned_steps = 1024;  ///< By a group's teams together, at 16 bytes each.
constexpr std::size_t most_cleared_cells = 20 << 20;  ///< Their sums stay in a card's cache.
constexpr int resident_teams_per_unit = 32;

/// How many steps or pixels hold about `words` words together: a power of two.
int turns_in(int words, const PathShape& shape) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(words / shape.words, 1))));
}

bool fits_bytes(const SemiGlobalParameters& parameters, int volumes) {
  return parameters.paths / volumes * parameters.p2 + highest_cost <= 255;
}

/// Wider sums double the atomic additions that bound a card. More volumes of bytes save some, so
/// they are used while they take a small part of its memory.
int nvidia_volumes(const DeviceInfo& device, std::size_t cells,
                   const SemiGlobalParameters& parameters) {
  for (int volumes = 2; volumes <= parameters.paths; volumes *= 2) {
    if (fits_bytes(parameters, volumes))
      return volumes == 2 || 8 * volumes * cells <= device.memory_bytes ? volumes : 1;
  }
  return 1;
}

PathShape nvidia_paths(const Device& device, Size size, const SemiGlobalParameters& parameters) {
  const DeviceInfo& info = device.info();
  const knobs::Paths& knobs = knobs::paths(parameters.disparities);
  const int words = divide_up(parameters.disparities, 2 * info.lane_count);
  PathShape shape{*variants::semi_global_paths.nvidia};
  shape.words = words <= 2 ? words : round_up(words, 4);
  shape.lanes = divide_up(parameters.disparities, 2 * shape.words);
  shape.held_candidates = 2 * shape.words * shape.lanes;
  shape.run = std::min(shape.words, 4);
  if (shape.words > 1)
    shape.volumes = nvidia_volumes(info, size.area() * shape.held_candidates, parameters);
  shape.group_size = chosen(device, knobs.group, 128);
  shape.crew = info.lane_count;
  shape.chunk = std::min(64, most_planned_steps / (shape.group_size / shape.crew));
  shape.ahead = turns_in(chosen(device, knobs.words_ahead, 8), shape);
  shape.select_batch = turns_in(16, shape);
  shape.atomic_sums = chosen(device, knobs.atomic_sums, 1) == 1;
  // Directions keep abreast only if all their lines are under way at once. With more than two
  // volumes, none shares one.
  shape.both_ways = shape.volumes > 2 || (parameters.paths - 2) * size.width <=
                                             resident_teams_per_unit * info.compute_units;
  shape.cleared_sums = shape.atomic_sums && shape.both_ways &&
                       size.area() * shape.held_candidates <= most_cleared_cells;
  return shape;
}

PathShape portable_paths(const Device& device, Size size, const SemiGlobalParameters& parameters) {
  const DeviceInfo& info = device.info();
  const knobs::Paths& knobs = knobs::paths(parameters.disparities);
  const auto crew_for = [&](int depth) {
    return std::max<int>(std::bit_ceil<unsigned>(divide_up(parameters.disparities, depth)), 4);
  };
  PathShape shape;
  shape.volumes = fits_bytes(parameters, 2) ? 2 : 1;
  const auto share_filled = [&](int depth) {
    const double lines = std::min(size.width, size.height) * shape.volumes;
    return lines * crew_for(depth) / (info.compute_units * info.items_per_unit);
  };
  // A multiprocessor waits longer for memory than an EU does, and so needs more lines under way.
  const bool has_eus = info.items_per_unit == DeviceInfo{}.items_per_unit;
  const double enough = has_eus ? 0.25 : 0.5;
  int deepest = 16;
  while (deepest > 4 && crew_for(deepest) < 32 && share_filled(deepest) < enough) deepest /= 2;
  shape.crew = std::min(crew_for(chosen(device, knobs.depth, deepest)), 32);
  shape.depth = round_up(divide_up(parameters.disparities, shape.crew), 4);
  shape.held_candidates = round_up(round_up(parameters.disparities, shape.depth), 16);
  // Intel's GPUs load four words at once from any word's address.
  shape.run = info.lane_support == LaneSupport::intel_sub_groups ? 1 : 4;
  shape.group_size = chosen(device, knobs.group, 64);
  shape.chunk = 4 * shape.crew;
  shape.atomic_sums = chosen(device, knobs.atomic_sums,
                             share_filled(shape.depth) < (has_eus ? enough : 1) ? 1 : 0) == 1;
  shape.both_ways = true;
  return shape;
}

}  // namespace

PathShape path_shape(const Device& device, Size size, const SemiGlobalParameters& parameters) {
  const Variant variant =
      pick_variant(device, variants::semi_global_paths,
                   {.cpu_knob = &knobs::paths(parameters.disparities).cpu_kernel});
  if (variant.is_for_cpu()) {
    return {.variant = variant,
            .held_candidates = round_up(parameters.disparities, 16),
            .cpu_lines = 16};
  }
  return variant.kind == Variant::nvidia ? nvidia_paths(device, size, parameters)
                                         : portable_paths(device, size, parameters);
}

}  // namespace bifovea::tuning
