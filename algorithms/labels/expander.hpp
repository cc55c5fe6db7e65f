// The host's side of kernels_cl/labels/moves.cl: expansion moves until none lowers the energy.
#pragma once

#include <bifovea/labeling.hpp>
#include <bifovea/many_labels.hpp>

#include "graphcut/flow_solver.hpp"

namespace bifovea::labels {

/// What its kernels' ENERGY_PARAMETERS are given.
struct TableEnergy {
  explicit TableEnergy(const LabelEnergy& given) : energy(given) {}

  template <class... Arguments>
  void launch(Queue& queue, const Kernel& kernel, Grid grid, const Arguments&... arguments) const {
    queue.launch(kernel, grid, energy.costs.shape().size, energy.costs, energy.pairwise,
                 energy.right.value_or(energy.pairwise), energy.down.value_or(energy.pairwise),
                 (energy.right ? 1 : 0) + (energy.down ? 2 : 0), arguments...);
  }

  const LabelEnergy& energy;
};

struct SeamEnergy {
  template <class... Arguments>
  void launch(Queue& queue, const Kernel& kernel, Grid grid, const Arguments&... arguments) const {
    queue.launch(kernel, grid, pictures.shape().size, pictures, arguments...);
  }

  const DeviceArray& pictures;
};

/// Throws a ParameterError that names what is out of range.
void validate(const MinimiseOptions& options, Size size);

class Expander {
 public:
  /// `layers` labels are offered in one cut.
  Expander(const Device& device, Size size, int labels, int layers, bool for_seams);

  /// As many as keep one cut's memory moderate. It does not depend on the device, as results do on
  /// it.
  static int layers_for(Size size, int labels);
  static std::size_t bytes_needed(Size size, int labels, int layers);

  /// Where a solve starts, and what it ends with.
  [[nodiscard]] const Image<std::int32_t>& labels() const { return labels_; }

  /// `windows` has, for each cut of a cycle, the pixels that are offered its labels.
  template <class Energy>
  Minimum run(Queue& queue, const Energy& energy, const std::vector<Rect>& windows,
              const MinimiseOptions& options);

 private:
  /// The kernels' Moves.
  struct Moves {
    Rect window;
    int first_label, layers, label_count;
  };
  struct Total {
    std::int64_t energy;
    std::uint32_t has_stray_label, unused;
  };
  /// For choosing among the parts of several layers.
  struct Arbiter {
    Labeler labeler;
    Image<std::int32_t> parts;
    Image<std::int16_t> claims;
    Buffer<std::uint32_t> yields;
  };

  template <class Energy>
  void make_moves(Queue& queue, const Energy& energy, const Moves& moves,
                  const SolveOptions& options);
  void take_parts(Queue& queue, const Moves& moves);
  template <class Energy>
  Total add_energy(Queue& queue, const Energy& energy);

  int label_count_, layers_;
  Program program_;
  Kernel build_, gather_, mark_, take_parts_, take_move_, sum_;
  Image<std::int32_t> labels_;
  Image<std::uint8_t> sides_;
  std::vector<Image<std::int32_t>> planes_;
  std::vector<std::optional<Buffer<std::uint32_t>>> flows_;  ///< Each cut's, for its next cycle.
  std::optional<Arbiter> arbiter_;
  graphcut::FlowSolver solver_;
  Image<Total> total_;
  PinnedImage<Total> total_on_host_;
};

}  // namespace bifovea::labels
