#include <bifovea/reference/depth.hpp>
#include <bifovea/reference/operations.hpp>
#include <bifovea/reference/semi_global.hpp>

namespace bifovea::reference::disparity_references {
namespace {

std::int16_t invalid_of(const Call& call) {
  return static_cast<std::int16_t>(16 *
                                   (call.get<std::optional<int>>("min_disparity").value_or(0) - 1));
}

std::vector<HostArray> filled(const Call& call) {
  return {HostArray(fill_disparities(call.arrays[0].image<std::int16_t>(), invalid_of(call)))};
}

std::vector<HostArray> pixels(const Call& call) {
  return {HostArray(to_pixels(call.arrays[0].image<std::int16_t>(), invalid_of(call)))};
}

std::vector<HostArray> depths(const Call& call) {
  const auto found =
      metres(call.arrays[0].image<std::int16_t>(), call.get<DepthGeometry>("geometry"),
             invalid_of(call), call.get<float>("max_depth"));
  return {call.get<std::string>("unit") == "mm" ? HostArray(millimetres(found)) : HostArray(found)};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"fill_disparity", filled}, {"to_pixels", pixels}, {"to_depth", depths}};
}

}  // namespace bifovea::reference::disparity_references
