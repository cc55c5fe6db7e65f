#pragma once

#include "cutout/colour_model.hpp"
#include "graphcut/flow_solver.hpp"

namespace bifovea::cutout {

/// Turns a level and the colour model into an 8-connected graph, and its cut into the level's
/// sides.
class Cutter {
 public:
  /// For levels no wider and no taller than `size`.
  Cutter(const Device& device, Size size);

  static std::size_t bytes_needed(Size size);

  /// Once for a level, before its cuts.
  void weigh_edges(Queue& queue, const Level& level, float smoothness) const;

  /// Which pixels a cut decides, of those that the user has not.
  enum class Open { all, undecided };
  void cut(Queue& queue, const Level& level, const ColourModel& model, Open open,
           const SolveOptions& options);

  /// The last cut's pull toward the background.
  [[nodiscard]] const Image<std::int32_t>& sink() const { return sink_; }

 private:
  Program program_;
  Kernel clear_, sum_contrast_, weigh_, price_;
  Buffer<std::uint32_t> contrast_;
  Image<std::int32_t> source_, sink_, right_, down_, down_right_, down_left_;
  graphcut::FlowSolver solver_;
};

}  // namespace bifovea::cutout
