#include "core/variants/cpu_shapes.hpp"

#include <algorithm>

#include "core/variants/knobs.hpp"

namespace bifovea::tuning {
namespace {

using detail::divide_up;

constexpr int vector_width = 16;
/// An item's arrays lie on the stack of one of the driver's threads.
constexpr int most_private_bytes = 768 * 1024;
/// Enough that a core which is held up does not leave the others waiting long.
constexpr int groups_per_core = 4;

}  // namespace

std::optional<CpuMatchShape> cpu_match_shape(const Device& device, const MatchProblem& problem) {
  const knobs::Match& knobs = knobs::match(problem.disparities);
  const Variant variant =
      pick_variant(device, variants::block_match, {.cpu_knob = &knobs.cpu_kernel});
  if (!variant.is_for_cpu()) return std::nullopt;

  CpuMatchShape shape{.strip = chosen(device, knobs.cpu_strip, 128),
                      .vectors = divide_up(problem.disparities, vector_width),
                      .band_rows = 0,
                      .variant = variant};
  const int column_bytes = (shape.vectors + 1) * vector_width * 2;
  while ((shape.strip + problem.block) * column_bytes > most_private_bytes) shape.strip /= 2;

  // Each band pays for filling its window, so none is shorter than that.
  const int groups = chosen(device, knobs.waves, 1) * groups_per_core * device.info().compute_units;
  const int bands = divide_up(groups, divide_up(problem.pixels.width, shape.strip));
  shape.band_rows = std::max(divide_up(problem.pixels.height, bands), problem.block);
  return shape;
}

CutShape cpu_cut_shape(const Device& device, int connectivity) {
  const bool is_volume = connectivity == 6;
  return {.tile = is_volume ? Size{16, 16} : Size{64, 64},
          .discharge_steps = 8,
          .search_steps = 0,
          .launch_cost = device.info().compute_units,
          .first_launches = 3,
          .discharge_share = 6,
          .batch_launches = is_volume ? 8 : 18,
          .variant = *variants::graph_cut.cpu,
          .tile_depth = is_volume ? 16 : 1};
}

}  // namespace bifovea::tuning
