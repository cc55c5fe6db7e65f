#include "faces/scales.hpp"

#include <algorithm>

namespace bifovea::faces {
namespace {

bool fits(Size inner, Size outer) {
  return inner.width <= outer.width && inner.height <= outer.height;
}

}  // namespace

Size box_size(Size window, float scale) {
  return {nearest(static_cast<float>(window.width) * scale),
          nearest(static_cast<float>(window.height) * scale)};
}

std::vector<float> window_scales(Size photo, Size window, const FaceParameters& parameters) {
  std::vector<float> all;
  double power = 1;
  while (fits({nearest(window.width * power), nearest(window.height * power)}, photo)) {
    all.push_back(static_cast<float>(power));
    power *= parameters.scale;
  }

  const Size least = parameters.min_size.value_or(Size{});
  const Size most = parameters.max_size.value_or(photo);
  std::vector<float> chosen;
  std::copy_if(all.begin(), all.end(), std::back_inserter(chosen), [&](float scale) {
    return fits(least, box_size(window, scale)) && fits(box_size(window, scale), most);
  });
  if (!chosen.empty() || all.empty()) return chosen;

  const auto distance = [&](float scale) {
    const Size box = box_size(window, scale);
    const std::int64_t across = box.width - least.width;
    const std::int64_t down = box.height - least.height;
    return across * across + down * down;
  };
  return {*std::min_element(all.begin(), all.end(),
                            [&](float a, float b) { return distance(a) < distance(b); })};
}

}  // namespace bifovea::faces
