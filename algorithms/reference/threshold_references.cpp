#include <bifovea/reference/operations.hpp>

namespace bifovea::reference::threshold_references {
namespace {

std::vector<HostArray> above_level(const Call& call) {
  const auto level = call.get<double>("level");
  return {detail::array_of(call.results[0], [&](detail::ElementPlace at) {
    return detail::element_at(call.arrays[0], at) > level ? 255.0 : 0.0;
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"threshold", above_level}};
}

}  // namespace bifovea::reference::threshold_references
