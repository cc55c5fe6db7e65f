#include "algorithms/stereo/path_stage.hpp"

#include <algorithm>

namespace bifovea::stereo {
namespace {

/// Directions are numbered as in kernels_cl/stereo/sgm_paths.cl: 0 and 1 run along the rows, other
/// even ones down and odd ones up. With byte sums the even and the odd have a volume each.
using Directions = std::vector<int>;

Defines defines_for(const tuning::PathShape& shape, int disparities) {
  Defines defines = sums_defines(shape, disparities);
  defines.insert({{"GROUP_SIZE", shape.group_size},
                  {"RUN", shape.run()},
                  {"CHUNK", shape.chunk},
                  {"AHEAD", shape.ahead},
                  {"ATOMIC_SUMS", shape.atomic_sums}});
  return defines;
}

/// The directions that go together. Unless they add atomically, each needs a volume to itself.
std::vector<Directions> sweeps_of(const tuning::PathShape& shape, int paths) {
  const int volumes = shape.byte_sums ? 2 : 1;
  std::vector<Directions> sweeps(shape.atomic_sums ? (shape.both_ways ? 2 : 3) : paths / volumes);
  for (int direction = 0; direction < paths; ++direction) {
    const bool shares = shape.atomic_sums && direction >= volumes;
    const int shared_sweep = shape.both_ways ? 1 : 1 + direction % 2;
    sweeps[shares ? shared_sweep : direction / volumes].push_back(direction);
  }
  return sweeps;
}

}  // namespace

PathStage::PathStage(const Device& device, Size size, const SemiGlobalParameters& parameters,
                     const tuning::PathShape& shape)
    : program_(Program::built_in(device, "stereo/sgm_paths.cl",
                                 defines_for(shape, parameters.disparities))),
      start_(program_.kernel("start_sums")),
      add_(program_.kernel("add_paths")) {
  const int teams = shape.group_size / device.info().lane_count;
  for (const Directions& sweep : sweeps_of(shape, parameters.paths)) {
    std::uint32_t packed = 0;
    int lines = 0;
    int length = 0;
    for (const int direction : sweep) {
      packed = packed << 4 | direction;
      lines = std::max(lines, direction < 2 ? size.height : size.width);
      length = std::max(length, direction < 2 ? size.width : size.height);
    }
    const Grid grid{detail::divide_up(lines, teams * shape.run()) * shape.run(),
                    static_cast<int>(sweep.size())};
    const int steps = launches_.empty() ? length : shape.band_steps;
    for (int first = 0; first < length; first += steps) {
      launches_.push_back({grid, {packed, first, steps, parameters.p1, parameters.p2}});
    }
  }
}

void PathStage::run(Queue& queue, const SemiGlobalMemory& memory) const {
  const Kernel* kernel = &start_;
  for (const auto& [grid, leg] : launches_) {
    queue.launch(*kernel, grid, memory.search, leg, memory.left_descriptors, memory.greys,
                 memory.right_descriptors, memory.carried, memory.sums);
    kernel = &add_;
  }
}

}  // namespace bifovea::stereo
