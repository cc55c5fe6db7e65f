#include "core/variants/variants.hpp"

#include <bifovea/internal/device_access.hpp>

namespace bifovea::tuning {

Variant pick_variant(const Device& device, const Variants& among, const VariantTerms& terms) {
  const auto is_on = [&](const Knob* knob, int otherwise) {
    return (knob != nullptr ? chosen(device, *knob, otherwise) : otherwise) == 1;
  };
  if (among.cpu && terms.suits_cpu && device.info().kind == DeviceKind::cpu &&
      is_on(terms.cpu_knob, 1))
    return *among.cpu;
  if (among.cuda && terms.suits_cuda && detail::has_native_kernels(device)) {
    const bool is_faster = is_on(terms.cuda_knob, 0);
    const KernelChoice asked = detail::options_of(device).kernels;
    if (asked == KernelChoice::native || (asked == KernelChoice::fastest && is_faster))
      return *among.cuda;
  }
  if (among.nvidia && device.info().lane_support == LaneSupport::nvidia_warps) return *among.nvidia;
  return among.portable;
}

}  // namespace bifovea::tuning
