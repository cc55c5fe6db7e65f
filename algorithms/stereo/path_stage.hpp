#pragma once

#include <vector>

#include "algorithms/stereo/semi_global_layout.hpp"

namespace bifovea::stereo {

/// Sums the costs along every path, in as few launches as the shape lets directions share.
class PathStage {
 public:
  PathStage(const Device& device, Size size, const SemiGlobalParameters& parameters,
            const tuning::PathShape& shape);

  void run(Queue& queue, const SemiGlobalMemory& memory) const;

 private:
  /// The kernel's Leg.
  struct Leg {
    std::uint32_t directions;
    int first_step, steps;
    int p1, p2;
  };

  struct Launch {
    Grid grid;
    Leg leg;
  };

  Program program_;
  Kernel start_;
  Kernel add_;
  std::vector<Launch> launches_;  ///< The first is start_'s.
};

}  // namespace bifovea::stereo
