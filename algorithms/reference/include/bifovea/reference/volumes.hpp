#pragma once

#include <bifovea/volumes.hpp>

namespace bifovea::reference {

struct VolumeLabeling {
  HostArray labels;
  std::vector<VolumeComponent> components;
};

VolumeLabeling label_volume(const HostArray& mask, const VolumeLabelParameters& parameters);

/// `planes` are the source, the sink, and then forward and backward along each axis.
std::pair<std::int64_t, HostArray> cut_volume(const std::vector<HostArray>& planes);

}  // namespace bifovea::reference
