#include "core/variants/shapes.hpp"

#include <algorithm>

#include "core/variants/cpu_shapes.hpp"
#include "core/variants/knobs.hpp"
#include "core/variants/sharing.hpp"

namespace bifovea::tuning {
namespace {

using detail::divide_up;
using detail::round_up;

constexpr int portable_local_bytes = 32 * 1024;
constexpr int roomy_local_bytes = 40 * 1024;  ///< Every card with many registers has 48 KiB.
constexpr int portable_group_size = 256;
/// Keeps each group short, since a GPU that drives a display can be interrupted only between them.
constexpr int tallest_band = 512;

bool has_many_registers(const DeviceInfo& device) {
  return device.registers_per_item >= 255;
}

int local_bytes_per_pixel(const MatchProblem& problem, const MatchShape& shape) {
  return shape.lanes * shape.depth * (problem.wide_costs ? 4 : 2) + 16;
}

/// On an H100 the tensor-core kernel is slower than the portable one, so it runs only on request.
Variant match_variant(const Device& device, const MatchProblem& problem) {
  const bool suits = device.info().compute_capability >= 75 && !problem.wide_costs &&
                     !problem.clamped && problem.disparities <= 256 && problem.block <= 33;
  return pick_variant(device, variants::block_match,
                      {.suits_cpu = false,
                       .suits_cuda = suits,
                       .cuda_knob = &knobs::match(problem.disparities).native_kernel});
}

MatchShape native_shape(const MatchProblem& problem) {
  return {.strip = 32,
          .depth = round_up(problem.disparities, 64) / 32,
          .lanes = 32,
          .strips = 1,
          .band_rows = 0,
          .variant = *variants::block_match.cuda};
}

/// As many costs for each item as its registers hold: they share the loads, and a long strip
/// shares the columns that its windows overlap.
MatchShape portable_shape(const Device& on, const MatchProblem& problem) {
  const DeviceInfo& device = on.info();
  const auto tuned = [&](Knob knobs::Match::*knob, int otherwise) {
    return problem.clamped ? otherwise
                           : chosen(on, knobs::match(problem.disparities).*knob, otherwise);
  };
  const bool roomy = has_many_registers(device) && !problem.clamped;
  const bool deep =
      roomy && problem.disparities > 128 && (problem.wide_costs || problem.block <= 31);
  const int words = tuned(&knobs::Match::words, deep ? 4 : 2);
  MatchShape shape{};
  shape.depth = problem.wide_costs ? words : 2 * words;
  while (shape.depth * portable_group_size < problem.disparities) shape.depth *= 2;
  shape.lanes = round_up(divide_up(problem.disparities, shape.depth), 4);
  // With few registers an item has room for 16 words of costs, and to search one pixel. For the
  // least block, Intel's compiler holds each cost twice.
  const bool many_words = shape.depth > (problem.wide_costs ? 2 : 4) || problem.block == 5;
  const int lean_strip = problem.clamped || many_words ? 4 : std::min(shape.lanes, 8);
  shape.strip = !roomy ? lean_strip : problem.disparities <= 64 ? 16 : 32;
  shape.strip = tuned(&knobs::Match::strip, shape.strip);
  const int pixel_bytes = local_bytes_per_pixel(problem, shape);
  const int local_bytes = roomy ? roomy_local_bytes : portable_local_bytes;
  while (shape.strip * pixel_bytes > local_bytes) shape.strip /= 2;

  // The number of strips that leaves the fewest lanes of the group's last team idle.
  const auto idle_share = [&](int strips) {
    const int items = strips * shape.lanes;
    return 1 - static_cast<double>(items) / round_up(items, device.lane_count);
  };
  shape.strips = 1;
  for (int strips = 2;
       strips * shape.lanes <= portable_group_size && strips * shape.strip <= most_group_pixels &&
       strips * shape.strip * pixel_bytes <= portable_local_bytes;
       ++strips) {
    if (idle_share(strips) < idle_share(shape.strips)) shape.strips = strips;
  }
  return shape;
}

/// How many groups a compute unit runs at once. On a GPU their registers decide that.
int groups_per_unit(const DeviceInfo& device, const MatchProblem& problem,
                    const MatchShape& shape) {
  if (device.kind != DeviceKind::gpu) return 4;
  const int cost_words = shape.strip * shape.depth / (problem.wide_costs ? 1 : 2);
  const int teams = !has_many_registers(device) || cost_words > 64 ? 8 : cost_words > 32 ? 12 : 16;
  return std::max(teams / divide_up(shape.strips * shape.lanes, device.lane_count), 1);
}

/// Each band pays for filling its window, so bands are as tall as they can be while the groups
/// still fill the device, and no shorter than that filling.
int band_rows(const DeviceInfo& device, const MatchProblem& problem, const MatchShape& shape,
              int waves) {
  // Images side by side end at different times, so a batch gets several waves to even that out.
  constexpr int waves_of_a_batch = 4;
  const int resident = waves * device.compute_units * groups_per_unit(device, problem, shape) /
                       divide_up(Sharing::images(), waves_of_a_batch);
  const int across = divide_up(problem.pixels.width, shape.strip * shape.strips);
  const int rows = divide_up(problem.pixels.height, std::max(resident / across, 1));
  return std::clamp(rows, std::min(problem.block / 2, 8), tallest_band);
}

}  // namespace

MatchShape match_shape(const Device& device, const MatchProblem& problem) {
  MatchShape shape = match_variant(device, problem).kind == Variant::cuda
                         ? native_shape(problem)
                         : portable_shape(device, problem);
  const int waves = chosen(device, knobs::match(problem.disparities).waves, 1);
  shape.band_rows = band_rows(device.info(), problem, shape, waves);
  return shape;
}

TileShape tile_shape(const Device& device, Size tile, int disparities) {
  const Variant variant =
      pick_variant(device, variants::tile_match, {.cpu_knob = &knobs::tile_cpu_kernel});
  if (variant.is_for_cpu()) return {1, 1, false, variant};
  const DeviceInfo& info = device.info();
  const int deepest = chosen(device, knobs::tile_depth, has_many_registers(info) ? 16 : 8);
  const int rounds = divide_up(disparities, info.lane_count * deepest);
  const bool unroll = chosen(device, knobs::tile_unroll, has_many_registers(info) ? 1 : 0) == 1;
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
  constexpr int most_chunks = 1024;
  constexpr int small_mask_words = 4096;
  const bool integrated = device.info().kind == DeviceKind::gpu && device.info().unified_memory;
  return integrated && words <= small_mask_words ? words : divide_up(words, most_chunks);
}

/// A step with diagonals takes twice as long, and carries flow further. None of this is a
/// knob: the best schedule follows the grid, and one tuned on a rendered scene slows real ones.
CutShape cut_shape(const Device& device, int connectivity) {
  const Variant variant = pick_variant(device, variants::graph_cut);
  if (variant.is_for_cpu()) return cpu_cut_shape(device);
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
