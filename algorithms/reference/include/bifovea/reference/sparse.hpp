// Plain references of the sparse cascade: one window at a time, straight from its pixels.
#pragma once

#include <bifovea/internal/candidate_list.hpp>
#include <bifovea/internal/sparse_model.hpp>

namespace bifovea::reference {

/// Of a window of 32x32 pixels.
int sparse_bin(const HostImage<std::uint8_t>& window, Size box, const sparse::Weak& weak);

/// Nothing if the window is flat or fails a stage.
std::optional<int> sparse_score(const HostImage<std::uint8_t>& window, Size box,
                                const sparse::Pose& pose);

/// In the order of a CandidateList.
std::vector<faces::Candidate> sparse_candidates(const sparse::Model& model,
                                                const HostImage<std::uint8_t>& photo,
                                                const FaceParameters& parameters);

}  // namespace bifovea::reference
