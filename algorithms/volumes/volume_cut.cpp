#include "graphcut/flow_solver.hpp"
#include "volumes/volume_shape.hpp"

namespace bifovea {

constexpr int faces_of_a_voxel = 6;

struct VolumeCut::State {
  ArrayShape shape;
  graphcut::FlowSolver solver;
};

VolumeCut::VolumeCut(const Device& device, Size size, int depth)
    : state_(std::make_unique<State>(State{volumes::checked_shape(ElementType::i32, size, depth),
                                           {device, size, faces_of_a_voxel, {}, depth}})) {}

VolumeCut::VolumeCut(VolumeCut&& other) noexcept = default;
VolumeCut& VolumeCut::operator=(VolumeCut&& other) noexcept = default;
VolumeCut::~VolumeCut() = default;

Cut VolumeCut::solve(Queue& queue, const VolumeGraph& graph, const DeviceArray& labels,
                     const SolveOptions& options) {
  graphcut::Planes planes{graph.source, graph.sink};
  for (const Edges<DeviceArray>& edges : {graph.right, graph.down, graph.behind})
    planes.insert(planes.end(), {edges.forward, edges.backward});
  for (std::size_t i = 0; i < planes.size(); ++i) {
    detail::require_shape(graphcut::plane_name(graphcut::Problem::graph, faces_of_a_voxel, i),
                          planes[i].shape(), state_->shape);
  }
  detail::require_shape("the volume of labels", labels.shape(), state_->shape.of(ElementType::u8));
  return state_->solver.solve(queue, planes, graphcut::Problem::graph, labels, options);
}

void VolumeCut::release_images() noexcept {
  state_->solver.release_planes();
}

}  // namespace bifovea
