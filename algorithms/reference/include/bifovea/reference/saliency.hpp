// Both saliency models from end to end, in double precision.
#pragma once

#include <bifovea/saliency.hpp>
#include <map>

#include <bifovea/reference/saliency_stages.hpp>

namespace bifovea::reference {

/// Maps have the photo's size, and are scaled to 255 but not rounded.
struct SaliencyMaps {
  Field saliency;
  std::map<SaliencyChannel, Field> conspicuity;
  std::vector<Fixation> fixations;  ///< The first three.
};

SaliencyMaps saliency_maps(const HostImage<Rgb>& previous, const HostImage<Rgb>& photo,
                           const std::vector<Face>& faces, const SaliencyParameters& parameters);

}  // namespace bifovea::reference
