#include "stereo/path_stage.hpp"

#include <algorithm>

#include "core/variants/shapes.hpp"

namespace bifovea::stereo {
namespace {

using detail::divide_up;

/// Directions are numbered as in kernels_cl/stereo/sgm_lines.h: 0 and 1 run along the rows, other
/// even ones down and odd ones up. Direction d adds to volume d modulo their number.
using Directions = std::vector<int>;

int line_count(Size size, int direction) {
  return direction < 2 ? size.height : size.width;
}

/// The directions that go together. Unless they add atomically, each needs a volume to itself.
std::vector<Directions> sweeps_of(const tuning::PathShape& shape, int paths) {
  const int volumes = shape.volumes;
  std::vector<Directions> sweeps(shape.atomic_sums ? (shape.both_ways ? 2 : 3) : paths / volumes);
  for (int direction = 0; direction < paths; ++direction) {
    const bool shares = shape.atomic_sums && (shape.cleared_sums || direction >= volumes);
    const int shared_sweep = shape.both_ways ? 1 : 1 + direction % 2;
    sweeps[shares ? shared_sweep : direction / volumes].push_back(direction);
  }
  std::erase(sweeps, Directions());
  // Along rows, the portable kernel loads the most lines of descriptors. That hides behind the
  // traffic of adding to the sums, which the first launch does not have.
  if (shape.variant.kind == tuning::Variant::portable && !shape.atomic_sums)
    std::swap(sweeps[0], sweeps[2 / volumes]);
  return sweeps;
}

/// What the kernels of the paths and of the winners both need to know of the sums.
Defines sums_defines(const tuning::PathShape& shape, int disparities, Defines defines) {
  defines.insert({"VOLUMES", shape.volumes});
  if (shape.variant.kind == tuning::Variant::nvidia) {
    defines.insert({{"WORDS", shape.words},
                    {"LANES", shape.lanes},
                    {"PADDED", disparities < shape.held_candidates}});
  } else {
    defines.insert({{"CANDIDATES", disparities}, {"HELD", shape.held_candidates}});
  }
  return defines;
}

}  // namespace

PathStage::PathStage(const Device& device, Size size, const SemiGlobalParameters& parameters,
                     const tuning::PathShape& shape)
    : rules_{parameters.uniqueness, parameters.sub_pixel ? 1 : 0} {
  if (shape.variant.is_for_cpu()) {
    plan_for_cpu(device, size, parameters, shape);
  } else {
    plan_for_teams(device, size, parameters, shape);
  }
}

void PathStage::plan_for_teams(const Device& device, Size size,
                               const SemiGlobalParameters& parameters,
                               const tuning::PathShape& shape) {
  const bool nvidia = shape.variant.kind == tuning::Variant::nvidia;
  Defines walking = nvidia ? Defines{{"AHEAD", shape.ahead}, {"CLEARED_SUMS", shape.cleared_sums}}
                           : Defines{{"CREW", shape.crew}, {"DEPTH", shape.depth}};
  walking.insert({{"GROUP_SIZE", shape.group_size},
                  {"RUN", shape.run},
                  {"CHUNK", shape.chunk},
                  {"ATOMIC_SUMS", shape.atomic_sums}});
  const Program paths = Program::built_in(device, shape.variant.file,
                                          sums_defines(shape, parameters.disparities, walking));
  const int teams = shape.group_size / shape.crew;
  // Moving a sum takes an iGPU longer than working it out.
  const double cost_of_a_line =
      25.0 * shape.held_candidates / shape.crew * std::max(size.width, size.height);
  for (const Directions& sweep : sweeps_of(shape, parameters.paths)) {
    std::uint32_t packed = 0;
    int lines = 0;
    for (const int direction : sweep) {
      packed = packed << 4 | direction;
      lines = std::max(lines, line_count(size, direction));
    }
    walks_.push_back(
        {paths.kernel(walks_.empty() && !shape.cleared_sums ? "start_sums" : shape.variant.kernel)
             .with_cost(cost_of_a_line),
         {divide_up(lines, teams * shape.run) * shape.run, static_cast<int>(sweep.size())},
         {packed, parameters.p1, parameters.p2}});
  }
  Defines selecting{{"GROUP_SIZE", tuning::model_group_size}};
  if (nvidia) selecting["BATCH"] = shape.select_batch;
  select_ = Program::built_in(device, nvidia ? "nvidia/sgm_select.cl" : "stereo/sgm_select.cl",
                              sums_defines(shape, parameters.disparities, selecting))
                .kernel("select_winners")
                .with_cost(300 + 20 * shape.held_candidates);
  select_grid_ = {divide_up(size.width * size.height, tuning::model_group_size)};
}

void PathStage::plan_for_cpu(const Device& device, Size size,
                             const SemiGlobalParameters& parameters,
                             const tuning::PathShape& shape) {
  const Program program =
      Program::built_in(device, shape.variant.file,
                        {{"VECTORS", shape.held_candidates / 16}, {"LINES", shape.cpu_lines}});
  for (int direction = 0; direction < parameters.paths; direction += 2) {
    walks_.push_back({program.kernel(shape.variant.kernel),
                      {divide_up(line_count(size, direction), shape.cpu_lines)},
                      {static_cast<std::uint32_t>(direction), parameters.p1, parameters.p2}});
  }
  select_ = program.kernel("select_in_row");
  select_grid_ = {size.height};
}

void PathStage::run(Queue& queue, const SemiGlobalMemory& memory, bool checks_uniqueness) const {
  for (const auto& [kernel, grid, sweep] : walks_) {
    queue.launch(kernel, grid, memory.search, sweep, memory.left_descriptors, memory.greys,
                 memory.right_descriptors, memory.sums);
  }
  queue.launch(*select_, select_grid_, memory.search,
               WinnerRules{checks_uniqueness ? rules_.uniqueness : 0, rules_.sub_pixel},
               memory.sums, memory.winners(), memory.claims);
}

}  // namespace bifovea::stereo
