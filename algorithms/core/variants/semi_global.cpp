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
constexpr int resident_teams_per_unit = 32;

/// How many steps or pixels hold about `words` words together: a power of two.
int turns_in(int words, const PathShape& shape) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(words / shape.words, 1))));
}

}  // namespace

PathShape path_shape(const Device& device, Size size, const SemiGlobalParameters& parameters) {
  const DeviceInfo& info = device.info();
  const knobs::Paths& knobs = knobs::paths(parameters.disparities);
  const Variant variant =
      pick_variant(device, variants::semi_global_paths, {.cpu_knob = &knobs.cpu_kernel});
  if (variant.is_for_cpu()) {
    return {.words = 1,
            .lanes = round_up(parameters.disparities, 16) / 2,
            .cpu_lines = 16,
            .variant = variant};
  }

  const bool warps = info.lane_support == LaneSupport::nvidia_warps;
  const int words = divide_up(parameters.disparities, 2 * info.lane_count);
  PathShape shape;
  shape.words = words <= 2 ? words : round_up(words, 4);
  shape.lanes = divide_up(parameters.disparities, 2 * shape.words);
  shape.byte_sums = shape.words > 1 && parameters.paths / 2 * parameters.p2 + highest_cost <= 255;
  shape.group_size = chosen(device, knobs.group, warps ? 128 : 64);
  shape.chunk =
      std::min(warps ? 64 : 32, most_planned_steps / (shape.group_size / info.lane_count));
  // Both need their loops unrolled, which no compiler does around barriers in place of shuffles.
  shape.ahead = warps ? turns_in(chosen(device, knobs.words_ahead, 8), shape) : 0;
  shape.select_batch = warps ? turns_in(16, shape) : 1;
  shape.atomic_sums = chosen(device, knobs.atomic_sums, warps ? 1 : 0) == 1;
  // Directions keep abreast only if all their lines are under way at once.
  shape.both_ways =
      (parameters.paths - 2) * size.width <= resident_teams_per_unit * info.compute_units;
  return shape;
}

}  // namespace bifovea::tuning
