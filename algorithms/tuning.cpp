#include "algorithms/tuning.hpp"

#include <algorithm>

#include "runtime/device_state.hpp"

namespace bifovea::tuning {
namespace {

using detail::divide_up;
using detail::round_up;

constexpr int portable_local_bytes = 32 * 1024;
constexpr int portable_group_size = 256;

bool has_many_registers(const DeviceInfo& device) {
  return device.registers_per_item >= 255;
}

int local_bytes_per_pixel(const MatchProblem& problem, const MatchShape& shape) {
  return shape.lanes * shape.depth * (problem.wide_costs ? 4 : 2) + 16;
}

/// The tensor-core kernel, where it applies and has been measured to win.
bool suits_native_kernel(const Device& device, const MatchProblem& problem) {
  return detail::runs_native_kernels(device) && device.info().compute_capability == 90 &&
         !problem.wide_costs && !problem.clamped && problem.disparities <= 256 &&
         problem.block <= 33;
}

MatchShape native_shape(const MatchProblem& problem) {
  return {.strip = 32,
          .depth = round_up(problem.disparities, 64) / 32,
          .lanes = 32,
          .strips = 1,
          .band_rows = 0,
          .native = true};
}

/// As many costs for each item as its registers hold: they share the loads, and a long strip
/// shares the columns that its windows overlap.
MatchShape portable_shape(const DeviceInfo& device, const MatchProblem& problem) {
  const bool roomy = has_many_registers(device) && !problem.clamped;
  const int words = roomy && problem.disparities > 128 && problem.block <= 21 ? 4 : 2;
  MatchShape shape{};
  shape.depth = std::max(problem.wide_costs ? words : 2 * words,
                         problem.disparities > 2 * portable_group_size ? 4 : 1);
  shape.lanes = round_up(divide_up(problem.disparities, shape.depth), 4);
  shape.strip = problem.clamped ? 4 : roomy ? 32 : 8;
  const int pixel_bytes = local_bytes_per_pixel(problem, shape);
  while (shape.strip * pixel_bytes > portable_local_bytes) shape.strip /= 2;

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

/// Each band pays for filling its window, so bands are as tall as they can be while the groups
/// still fill the device exactly once.
int band_rows(const DeviceInfo& device, const MatchProblem& problem, const MatchShape& shape) {
  const int teams = divide_up(shape.strips * shape.lanes, device.lane_count);
  const int teams_per_unit = device.kind == DeviceKind::gpu ? 8 : 4 * teams;
  const int resident = std::max(device.compute_units * teams_per_unit / teams, 1);
  const int across = divide_up(problem.pixels.width, shape.strip * shape.strips);
  return divide_up(problem.pixels.height, std::max(resident / across, 1));
}

}  // namespace

MatchShape match_shape(const Device& device, const MatchProblem& problem) {
  MatchShape shape = suits_native_kernel(device, problem) ? native_shape(problem)
                                                          : portable_shape(device.info(), problem);
  shape.band_rows = band_rows(device.info(), problem, shape);
  return shape;
}

TileShape tile_shape(const Device& device, Size tile, int disparities) {
  const DeviceInfo& info = device.info();
  const int deepest = has_many_registers(info) ? 16 : 8;
  const int rounds = divide_up(disparities, info.lane_count * deepest);
  return {128, divide_up(disparities, info.lane_count * rounds),
          has_many_registers(info) && tile.width <= 16 && tile.height <= 16};
}

}  // namespace bifovea::tuning
