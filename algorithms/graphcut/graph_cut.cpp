#include <algorithm>

#include <bifovea/internal/host_input.hpp>

#include "graphcut/flow_solver.hpp"

namespace bifovea {
namespace {

using graphcut::Problem;
using HostPlanes = std::vector<HostView<const std::int32_t>>;

template <class Plane>
BasicGridGraph<Plane> graph_of(const BasicMrf<Plane>& mrf) {
  BasicGridGraph<Plane> graph{mrf.cost0, mrf.cost1, mrf.right, mrf.down};
  if (mrf.down_right) graph.down_right.emplace(*mrf.down_right);
  if (mrf.down_left) graph.down_left.emplace(*mrf.down_left);
  return graph;
}

/// Keeps the solver from holding the caller's pages after a call has returned or thrown.
class PlaneLoan {
 public:
  PlaneLoan(Queue& queue, graphcut::FlowSolver& solver) : solver_(solver), loan_(&queue) {}
  PlaneLoan(const PlaneLoan&) = delete;
  PlaneLoan& operator=(const PlaneLoan&) = delete;
  ~PlaneLoan() { solver_.release_planes(); }

 private:
  graphcut::FlowSolver& solver_;
  detail::Loan loan_;
};

}  // namespace

void GraphCutParameters::validate() const {
  if (connectivity != 4 && connectivity != 8) {
    throw ParameterError(detail::concat("the connectivity must be 4 or 8, not ", connectivity));
  }
}

struct GraphCut::State {
  Device device;
  Size size;
  int connectivity;
  graphcut::FlowSolver solver;
  std::vector<Image<std::int32_t>> uploaded;
  std::optional<Image<std::uint8_t>> host_labels;

  template <class Plane>
  [[nodiscard]] std::vector<Plane> checked_planes(const BasicGridGraph<Plane>& graph,
                                                  Problem problem) const {
    const bool wants_diagonals = connectivity == 8;
    if (graph.down_right.has_value() != wants_diagonals ||
        graph.down_left.has_value() != wants_diagonals) {
      throw ParameterError(
          wants_diagonals
              ? "an 8-connected solver needs both down_right and down_left"
              : "a 4-connected solver takes no diagonals; build it with connectivity 8");
    }
    std::vector<Plane> planes{graph.source, graph.sink};
    using Axis = std::optional<Edges<Plane>>;
    for (const Axis& edges :
         {Axis(graph.right), Axis(graph.down), graph.down_right, graph.down_left}) {
      if (edges) planes.insert(planes.end(), {edges->forward, edges->backward});
    }
    for (std::size_t i = 0; i < planes.size(); ++i) {
      detail::require_size(graphcut::plane_name(problem, connectivity, i), planes[i].size(), size);
    }
    return planes;
  }

  /// Uploads those that are not `in_place`. One that serves twice takes memory once.
  graphcut::Planes images_of(Queue& queue, const HostPlanes& planes,
                             const std::vector<std::optional<detail::Region>>& in_place) {
    graphcut::Planes images;
    std::size_t used = 0;
    for (const auto& plane : planes) {
      if (const auto& lent = in_place[images.size()]) {
        images.emplace_back(Image<std::int32_t>(*lent));
        continue;
      }
      const auto is_same = [&](const auto& other) {
        return other.row(0) == plane.row(0) && other.pitch() == plane.pitch();
      };
      const std::size_t first = std::ranges::find_if(planes, is_same) - planes.begin();
      if (first < images.size()) {
        images.push_back(images[first]);
        continue;
      }
      if (used == uploaded.size()) uploaded.emplace_back(device, size);
      queue.upload(plane, uploaded[used]);
      images.emplace_back(uploaded[used++]);
    }
    return images;
  }

  Cut solve_from_host(Queue& queue, const HostPlanes& planes, Problem problem,
                      const Image<std::uint8_t>& labels, const SolveOptions& options) {
    std::vector<detail::HostRegion> rows;
    rows.reserve(planes.size());
    for (const auto& plane : planes) rows.push_back(detail::host_region(plane));
    const auto in_place = detail::lend_regions(queue.device(), rows);
    // Uploaded planes stay with the solver, so that it can replay its recording of them.
    std::optional<PlaneLoan> loan;
    if (std::ranges::any_of(in_place, [](const auto& one) { return one.has_value(); }))
      loan.emplace(queue, solver);
    return solver.solve(queue, images_of(queue, planes, in_place), problem, labels, options);
  }

  Cut solve(Queue& queue, const GridGraph& graph, Problem problem,
            const Image<std::uint8_t>& labels, const SolveOptions& options) {
    detail::require_size("the image of labels", labels.size(), size);
    const auto planes = checked_planes(graph, problem);
    return solver.solve(queue, {planes.begin(), planes.end()}, problem, labels, options);
  }

  Cut solve(Queue& queue, const HostGridGraph& graph, Problem problem,
            HostView<std::uint8_t> labels, const SolveOptions& options) {
    detail::require_size("the image of labels", labels.size(), size);
    const HostPlanes planes = checked_planes(graph, problem);
    // A recording would go on reading the planes.
    std::ignore = queue.live("transfer");
    if (!host_labels) host_labels.emplace(device, size);
    const Cut cut = solve_from_host(queue, planes, problem, *host_labels, options);
    // The loan has ended by now, since the labels may lie on the planes' pages.
    queue.download(*host_labels, labels);
    return cut;
  }
};

GraphCut::GraphCut(const Device& device, Size size, const GraphCutParameters& parameters) {
  parameters.validate();
  const int connectivity = parameters.connectivity;
  state_ = std::make_unique<State>(
      State{device, size, connectivity, {device, size, connectivity}, {}, {}});
}

GraphCut::GraphCut(GraphCut&& other) noexcept = default;
GraphCut& GraphCut::operator=(GraphCut&& other) noexcept = default;
GraphCut::~GraphCut() = default;

Cut GraphCut::solve(Queue& queue, const GridGraph& graph, const Image<std::uint8_t>& labels,
                    const SolveOptions& options) {
  return state_->solve(queue, graph, Problem::graph, labels, options);
}

Cut GraphCut::minimise(Queue& queue, const Mrf& mrf, const Image<std::uint8_t>& labels,
                       const SolveOptions& options) {
  return state_->solve(queue, graph_of(mrf), Problem::mrf, labels, options);
}

Cut GraphCut::solve(Queue& queue, const HostGridGraph& graph, HostView<std::uint8_t> labels,
                    const SolveOptions& options) {
  return state_->solve(queue, graph, Problem::graph, labels, options);
}

Cut GraphCut::minimise(Queue& queue, const HostMrf& mrf, HostView<std::uint8_t> labels,
                       const SolveOptions& options) {
  return state_->solve(queue, graph_of(mrf), Problem::mrf, labels, options);
}

void GraphCut::release_images() noexcept {
  state_->solver.release_planes();
}

}  // namespace bifovea
