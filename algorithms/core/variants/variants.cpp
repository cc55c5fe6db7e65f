#include "core/variants/variants.hpp"

#include <bifovea/internal/device_access.hpp>

namespace bifovea::tuning {

Variant pick_variant(const Device& device, const Variants& among, const VariantTerms& terms) {
  if (among.cpu && terms.suits_cpu && device.info().kind == DeviceKind::cpu &&
      (terms.cpu_knob == nullptr || chosen(device, *terms.cpu_knob, 1) == 1))
    return *among.cpu;
  if (among.nvidia && device.info().lane_support == LaneSupport::nvidia_warps &&
      detail::options_of(device).kernels != KernelChoice::portable)
    return *among.nvidia;
  return among.portable;
}

}  // namespace bifovea::tuning
