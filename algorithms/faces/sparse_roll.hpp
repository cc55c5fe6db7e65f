// Measures rolls beyond the outermost that a scan tries.
#pragma once

#include <bifovea/internal/candidate_list.hpp>

#include "faces/sparse_layout.hpp"

namespace bifovea::sparse {

/// For each of some faces, a few tiles about it at rolls half a step apart.
struct RollProbe {
  std::vector<Face*> probed;
  std::vector<TileJob> jobs;  ///< Each is a layer of its own.
  std::vector<int> rolls;     ///< Of the jobs.

  /// Gives each face the weighted mean roll of its windows, if it has any.
  void set_rolls(std::span<const faces::Candidate> candidates) const;
};

/// Of the faces whose roll is near the model's least or greatest. Most photos need none, and only
/// a vast crowd needs more than one.
std::vector<RollProbe> roll_probes(std::span<Face> found, const Model& model,
                                   const faces::Pyramid& pyramid);

}  // namespace bifovea::sparse
