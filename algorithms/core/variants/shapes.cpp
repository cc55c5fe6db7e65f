#include "core/variants/shapes.hpp"

#include <algorithm>

#include "core/variants/cpu_shapes.hpp"
#include "core/variants/knobs.hpp"

namespace bifovea::tuning {
using detail::divide_up;

TileShape tile_shape(const Device& device, Size tile, int disparities) {
  const Variant variant =
      pick_variant(device, variants::tile_match, {.cpu_knob = &knobs::tile_cpu_kernel});
  if (variant.is_for_cpu()) return {1, 1, false, variant};
  const DeviceInfo& info = device.info();
  const bool nvidia = info.lane_support == LaneSupport::nvidia_warps;
  // A tile of several pieces leaves an iGPU fewer registers for costs.
  const int deepest = chosen(device, knobs::tile_depth, nvidia ? 16 : tile.width <= 12 ? 12 : 8);
  const int rounds = divide_up(disparities, info.lane_count * deepest);
  const bool unroll = chosen(device, knobs::tile_unroll, nvidia ? 1 : 0) == 1;
  return {chosen(device, knobs::tile_group, 128), divide_up(disparities, info.lane_count * rounds),
          unroll && tile.width <= 16 && tile.height <= 16, variant};
}

MixtureShape mixture_shape(const Device& device, const Variants& model) {
  const Variant variant = pick_variant(device, model, {.cpu_knob = &knobs::mog2_cpu_kernel});
  return {variant, variant.is_for_cpu() ? model_group_size
                                        : chosen(device, knobs::mixture_group, model_group_size)};
}

/// A single chunk saves a launch. On an iGPU that costs more than one group takes over a small
/// mask.
int label_chunk_words(const Device& device, int words) {
  constexpr int most_chunks = 2048;
  constexpr int small_mask_words = 4096;
  const bool integrated = device.info().kind == DeviceKind::gpu && device.info().unified_memory;
  return integrated && words <= small_mask_words ? words : divide_up(words, most_chunks);
}

/// A step with diagonals takes twice as long, and carries flow further. None of this is a
/// knob: the best schedule follows the grid, and one tuned on a rendered scene slows real ones.
CutShape cut_shape(const Device& device, int connectivity) {
  const Variant variant = pick_variant(device, variants::graph_cut);
  if (variant.is_for_cpu()) return cpu_cut_shape(device, connectivity);
  if (connectivity == 6) {
    return {.tile = {16, 8},
            .discharge_steps = 6,
            .search_steps = 16,
            .launch_cost = 2 * device.info().compute_units,
            .first_launches = 8,
            .discharge_share = 6,
            .batch_launches = 12,
            .variant = variant,
            .tile_depth = 8};
  }
  const bool diagonals = connectivity == 8;
  return {.tile = {32, 32},
          .discharge_steps = diagonals ? 8 : 12,
          .search_steps = 24,
          .launch_cost = 2 * device.info().compute_units,
          .first_launches = diagonals ? 9 : 6,
          .discharge_share = 6,
          .batch_launches = 18,
          .variant = variant};
}

}  // namespace bifovea::tuning
