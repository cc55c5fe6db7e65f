#include "core/variants/knobs.hpp"

#include <algorithm>

#include <bifovea/internal/device_access.hpp>

namespace bifovea::tuning {

int chosen(const Device& device, const Knob& knob, int otherwise) {
  const detail::Tuning& tuning = detail::tuning_of(device);
  const std::vector<int> allowed(knob.values.begin(), knob.values.begin() + knob.count);
  if (tuning.on_lookup) tuning.on_lookup({std::string(knob.name), allowed, otherwise});
  const auto choice = tuning.choices.find(knob.name);
  const bool is_allowed =
      choice != tuning.choices.end() && std::ranges::count(allowed, choice->second) > 0;
  return is_allowed ? choice->second : otherwise;
}

}  // namespace bifovea::tuning
