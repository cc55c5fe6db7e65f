// The host's side of kernels_cl/graphcut/solve.cl: it enqueues batches until the device is done.
#pragma once

#include <array>
#include <vector>

#include <bifovea/graphcut.hpp>

#include "core/variants/shapes.hpp"

namespace bifovea::graphcut {

/// Source and sink, then forward and backward along each axis.
using Planes = std::vector<DeviceArray>;

/// An MRF's costs serve as terminals, and may be negative.
enum class Problem { graph, mrf };

const char* plane_name(Problem problem, int connectivity, std::size_t plane);

class FlowSolver {
 public:
  /// For grids no wider, taller or deeper than these. A connectivity of 6 is a volume's.
  FlowSolver(const Device& device, Size size, int connectivity,
             std::optional<tuning::CutShape> shape = {}, int depth = 1);

  static std::size_t bytes_needed(Size size, int connectivity, int depth = 1);

  Cut solve(Queue& queue, const Planes& planes, Problem problem, const DeviceArray& labels,
            const SolveOptions& options);

  /// For a caller that comes back to several graphs in turn, each with flows of its own: a word for
  /// each pixel and axis. They are taken to be those of an earlier solve if the next one resumes.
  void use_flows(const Buffer<std::uint32_t>& rooms);

  /// Drops the planes of the last solve, and the recording of them. The flows stay.
  void release_planes() noexcept;

 private:
  /// As in kernels_cl/graphcut/schedule.h.
  struct Policy {
    std::uint32_t launch_cost, first_budget, discharge_share;
  };
  struct Summary {
    std::uint32_t fault, done, launches, searches;
    std::int64_t energy, cheaper_terminals;
  };

  template <class... Arguments>
  void launch(Queue& queue, const Kernel& kernel, const Arguments&... arguments) const;
  [[nodiscard]] int tilings() const { return connectivity_ == 6 ? 4 : 3; }
  [[nodiscard]] Grid tile_grid() const;
  void use_planes(Queue& queue, const Planes& planes);
  [[nodiscard]] Policy policy() const;
  void enqueue_batch(Queue& queue) const;
  Summary look_in(Queue& queue, const DeviceArray& labels);
  [[noreturn]] void refuse(Queue& queue, Problem problem, std::uint32_t fault) const;

  int connectivity_;
  Size size_;
  int depth_;
  tuning::CutShape shape_;
  Grid tiles_;
  Program program_;
  Kernel begin_, advance_, finish_;
  Buffer<std::uint32_t> rooms_, heights_;
  Buffer<std::uint16_t> exits_;
  Buffer<std::uint32_t> due_to_discharge_, due_to_search_;
  Buffer<std::uint32_t> status_;
  PinnedImage<Summary> summary_;
  Planes planes_;
  std::optional<Recording> batch_;
  bool has_flows_ = false;
  bool are_flows_given_ = false;
  bool fault_is_clear_ = false;
};

}  // namespace bifovea::graphcut
