#include "cutout/cutter.hpp"

namespace bifovea::cutout {

constexpr int connectivity = 8;

Cutter::Cutter(const Device& device, Size size)
    : program_(compile(device, "cutout/energy.cl")),
      clear_(program_.kernel("clear_contrast")),
      sum_contrast_(program_.kernel("sum_contrast")),
      weigh_(program_.kernel("weigh_edges")),
      price_(program_.kernel("price_pixels")),
      contrast_(device, 2),
      source_(device, size),
      sink_(device, size),
      right_(device, size),
      down_(device, size),
      down_right_(device, size),
      down_left_(device, size),
      solver_(device, size, connectivity) {}

std::size_t Cutter::bytes_needed(Size size) {
  return 6 * sizeof(std::int32_t) * size.area() +
         graphcut::FlowSolver::bytes_needed(size, connectivity);
}

void Cutter::weigh_edges(Queue& queue, const Level& level, float smoothness) const {
  const Size size = level.size();
  const std::size_t pairs = std::max<std::size_t>(2 * size.area() - size.width - size.height, 1);
  queue.launch(clear_, Grid{}, contrast_);
  queue.launch(sum_contrast_, pixel_grid(sum_contrast_, size), level.canvas, size, contrast_);
  queue.launch(weigh_, pixel_grid(weigh_, size), level.canvas, size, contrast_,
               2 / static_cast<float>(pairs), smoothness, right_, down_, down_right_, down_left_);
}

void Cutter::cut(Queue& queue, const Level& level, const ColourModel& model, Open open,
                 const SolveOptions& options) {
  const Size size = level.size();
  queue.launch(price_, pixel_grid(price_, size), level.canvas, size, level.box, level.sides,
               static_cast<int>(open == Open::undecided), static_cast<int>(level.has_box),
               model.mixtures(), source_, sink_);
  graphcut::Planes planes{source_, sink_,       right_,      right_,     down_,
                          down_,   down_right_, down_right_, down_left_, down_left_};
  for (DeviceArray& plane : planes) plane = plane.view({0, 0, size.width, size.height});
  solver_.solve(queue, planes, graphcut::Problem::graph, level.sides, options);
}

}  // namespace bifovea::cutout
