#include "algorithms/stereo/semi_global_tuning.hpp"

#include <algorithm>
#include <bit>

#include "algorithms/knobs.hpp"

namespace bifovea::tuning {
namespace {

using detail::divide_up;
using detail::round_up;

constexpr int highest_cost = 32;
constexpr int most_planned_steps = 1024;  ///< By a group's teams together, at 16 bytes each.

/// As many steps or pixels as hold `words` words together. Batches need their loops unrolled,
/// which a compiler will not do around the barriers that stand in for shuffles.
int batch_of(const Device& device, const Knob& knob, int words, const PathShape& shape) {
  if (device.info().lane_support != LaneSupport::nvidia_warps) return 1;
  return static_cast<int>(std::bit_floor(
      static_cast<unsigned>(std::max(chosen(device, knob, words) / shape.words, 1))));
}

/// The rows whose sums stay in the cache while several directions add to them.
int band_steps(const Device& device, const knobs::Paths& knobs, Size size, const PathShape& shape) {
  if (!shape.atomic_sums) return max_image_side;
  const long long row_bytes = static_cast<long long>(size.width) * shape.held_candidates() *
                              (shape.byte_sums ? 1 : 2) * (shape.both_ways ? 2 : 1);
  const long long rows =
      (static_cast<long long>(chosen(device, knobs.band_mib, 32)) << 20) / row_bytes;
  return std::max(static_cast<int>(std::min<long long>(rows, max_image_side)) / 32, 1) * 32;
}

}  // namespace

PathShape path_shape(const Device& device, Size size, const SemiGlobalParameters& parameters) {
  const DeviceInfo& info = device.info();
  const knobs::Paths& knobs = knobs::paths(parameters.disparities);
  const bool warps = info.lane_support == LaneSupport::nvidia_warps;
  const int words = divide_up(parameters.disparities, 2 * info.lane_count);

  PathShape shape{};
  shape.words = words <= 2 ? words : round_up(words, 4);
  shape.lanes = divide_up(parameters.disparities, 2 * shape.words);
  shape.byte_sums = shape.words > 1 && parameters.paths / 2 * parameters.p2 + highest_cost <= 255;
  shape.group_size = chosen(device, knobs.group, warps ? 128 : 64);
  shape.chunk = std::min(chosen(device, knobs.chunk, warps ? 64 : 32),
                         most_planned_steps / (shape.group_size / info.lane_count));
  shape.ahead = warps ? batch_of(device, knobs.batch_words, 8, shape) : 0;
  shape.select_batch = batch_of(device, knobs.select_words, 16, shape);
  shape.atomic_sums = chosen(device, knobs.atomic_sums, warps ? 1 : 0) == 1;
  shape.both_ways = !shape.atomic_sums || chosen(device, knobs.both_ways, shape.words < 4) == 1;
  shape.band_steps = band_steps(device, knobs, size, shape);
  return shape;
}

}  // namespace bifovea::tuning
