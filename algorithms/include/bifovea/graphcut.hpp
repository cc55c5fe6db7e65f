// Exact maximum flow and minimum cut on image grids. docs/guide/graphcut.md has the details.
//
//     GraphCut solver(device, size);
//     std::int64_t flow = solver.solve(queue, {source, sink, right, down}, labels).flow;
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <bifovea/runtime.hpp>

namespace bifovea {

/// The edges along one axis. At a pixel, `forward` is the capacity from it to its neighbour, and
/// `backward` from that neighbour to it. Where there is no such neighbour, neither is read.
template <class Plane>
struct Edges {
  /// The same capacity both ways.
  template <std::convertible_to<Plane> Both>
  Edges(const Both& both) : forward(both), backward(both) {}
  Edges(Plane to_neighbour, Plane from_neighbour)
      : forward(std::move(to_neighbour)), backward(std::move(from_neighbour)) {}

  Plane forward;
  Plane backward;
};

/// Capacities from 0 to 2^31 - 1. Every plane has the grid's size.
template <class Plane>
struct BasicGridGraph {
  Plane source;  ///< From the source to each pixel.
  Plane sink;    ///< From each pixel to the sink.
  Edges<Plane> right;
  Edges<Plane> down;
  std::optional<Edges<Plane>> down_right = {};  ///< These two if, and only if, 8-connected.
  std::optional<Edges<Plane>> down_left = {};
};

/// A binary Markov random field. Its energy is each pixel's cost for its label, plus the weight
/// of each pair of neighbours whose labels differ. Costs may be negative; weights may not.
template <class Plane>
struct BasicMrf {
  Plane cost0;
  Plane cost1;
  Plane right;
  Plane down;
  std::optional<Plane> down_right = {};
  std::optional<Plane> down_left = {};
};

using GridGraph = BasicGridGraph<Image<std::int32_t>>;
using HostGridGraph = BasicGridGraph<HostView<const std::int32_t>>;
using Mrf = BasicMrf<Image<std::int32_t>>;
using HostMrf = BasicMrf<HostView<const std::int32_t>>;

/// A 4-connected MRF that owns its planes.
struct GridEnergy {
  HostImage<std::int32_t> cost0, cost1, right, down;

  [[nodiscard]] Size size() const { return cost0.size(); }
  [[nodiscard]] HostMrf mrf() const { return {cost0, cost1, right, down}; }
};

struct GraphCutParameters {
  int connectivity = 4;  ///< 4 or 8.

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
};

struct SolveOptions {
  /// Starts from the flow of the last solve, finished or cancelled. Any capacity may have changed
  /// since. The result is the same either way.
  bool resume = false;
  /// Polled every few launches. If it returns true, the solve throws Cancelled.
  std::function<bool()> cancelled = {};
  /// Called at the same moments with the number of launches so far. The total is not known in
  /// advance.
  std::function<void(std::int64_t)> progress = {};
};

struct Cut {
  /// The maximum flow. For an MRF, that of its graph with each pixel's lesser cost taken out.
  std::int64_t flow = 0;
  std::int64_t energy = 0;  ///< What the labels cost. For a graph, it equals the flow.
  int launches = 0;         ///< The kernel launches that it took, which differ between devices.
};

/// Labels are 255 on the source's side, which is an MRF's label 1, and 0 for exactly the pixels
/// that can still reach the sink.
///
/// Each call waits for its result. A value out of range is a ParameterError that names its plane
/// and pixel; then, or if cancelled, the labels are left as they were. The solver holds on to the
/// device images of its last call, and never to host memory.
class GraphCut {
 public:
  GraphCut(const Device& device, Size size, const GraphCutParameters& parameters = {});
  GraphCut(GraphCut&& other) noexcept;
  GraphCut& operator=(GraphCut&& other) noexcept;
  ~GraphCut();

  Cut solve(Queue& queue, const GridGraph& graph, const Image<std::uint8_t>& labels,
            const SolveOptions& options = {});
  Cut minimise(Queue& queue, const Mrf& mrf, const Image<std::uint8_t>& labels,
               const SolveOptions& options = {});

  /// These solve and download. Where memory is unified the planes are read in place, so they must
  /// not change during the call; elsewhere they are uploaded, to images that the first call makes.
  Cut solve(Queue& queue, const HostGridGraph& graph, HostView<std::uint8_t> labels,
            const SolveOptions& options = {});
  Cut minimise(Queue& queue, const HostMrf& mrf, HostView<std::uint8_t> labels,
               const SolveOptions& options = {});

  /// Drops the solver's references to the images of the last call. The next one can still resume.
  void release_images() noexcept;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Turns floats into capacities or costs: the float product with `scale`, rounded to the nearest
/// integer, ties to even. +infinity becomes 2^31 - 1. NaN, and whatever else does not fit, becomes
/// -2^31, which GraphCut refuses with its position.
class Quantiser {
 public:
  /// `scale` is from 1e-12 to 1e12.
  Quantiser(const Device& device, float scale);

  /// Enqueues the work, and returns at once.
  void run(Queue& queue, const Image<float>& values, const Image<std::int32_t>& whole) const;

 private:
  float scale_;
  Kernel kernel_;
};

}  // namespace bifovea
