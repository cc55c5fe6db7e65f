#include <cmath>

#include <bifovea/reference/operations.hpp>

namespace bifovea::reference::quantise_references {
namespace {

std::vector<HostArray> quantised(const Call& call) {
  const auto scale = call.get<float>("scale");
  return {detail::array_of(call.results[0], [&](detail::ElementPlace at) -> double {
    const auto value = static_cast<float>(detail::element_at(call.arrays[0], at));
    if (value == INFINITY) return 0x1p31 - 1;
    const float scaled = std::nearbyint(value * scale);
    return std::abs(scaled) < 0x1p31F ? scaled : -0x1p31;
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"quantise", quantised}};
}

}  // namespace bifovea::reference::quantise_references
