#pragma once

#include <vector>

#include "stereo/semi_global_layout.hpp"

namespace bifovea::stereo {

/// Sums the costs along every path, and finds each pixel's winner.
class PathStage {
 public:
  PathStage(const Device& device, Size size, const SemiGlobalParameters& parameters,
            const tuning::PathShape& shape);

  void run(Queue& queue, const SemiGlobalMemory& memory, bool checks_uniqueness) const;

 private:
  /// The kernels' structs of these names.
  struct Sweep {
    std::uint32_t directions;
    int p1, p2;
  };
  struct WinnerRules {
    int uniqueness, sub_pixel;
  };

  struct Walk {
    Kernel kernel;
    Grid grid;
    Sweep sweep;
  };

  void plan_for_teams(const Device& device, Size size, const SemiGlobalParameters& parameters,
                      const tuning::PathShape& shape);
  void plan_for_cpu(const Device& device, Size size, const SemiGlobalParameters& parameters,
                    const tuning::PathShape& shape);

  std::vector<Walk> walks_;
  std::optional<Kernel> select_;
  Grid select_grid_;
  WinnerRules rules_;
};

}  // namespace bifovea::stereo
