// Resizing, flipping and padding.
#include <algorithm>
#include <cmath>

#include <bifovea/internal/geometry_plans.hpp>
#include <bifovea/reference/border.hpp>
#include <bifovea/reference/operations.hpp>

#include "blends.hpp"

namespace bifovea::reference::geometry_references {
namespace {

using detail::array_of;
using detail::element_at;
using detail::ElementPlace;

std::vector<int> nearest(int from, int to) {
  std::vector<int> places;
  const double step = static_cast<double>(from) / to;
  double centre = step / 2;
  for (int i = 0; i < to; ++i, centre += step)
    places.push_back(std::min(static_cast<int>(centre), from - 1));
  return places;
}

HostArray by_nearest(const HostArray& image, const ArrayShape& result) {
  const std::vector<int> columns = nearest(image.shape().size.width, result.size.width);
  const std::vector<int> rows = nearest(image.shape().size.height, result.size.height);
  return array_of(result, [&](ElementPlace at) {
    return element_at(image, {columns[at.x], rows[at.y], at.channel, 0});
  });
}

/// Positions are rounded to as many bits as an element has digits. Integers are then exact.
HostArray by_linear(const HostArray& image, const ArrayShape& result) {
  const bool is_float = kind_of(result.pixel.element) == 'f';
  const double steps = std::ldexp(1, is_float ? 24 : 8 * bytes_in(result.pixel.element));
  const auto position = [&](int i, int from, int to) {
    const double exact = (i + 0.5) * (1 / (static_cast<double>(to) / from)) - 0.5;
    return std::nearbyint(steps * std::clamp(exact, 0.0, from - 1.0)) / steps;
  };
  return array_of(result, [&](ElementPlace at) -> double {
    const double x = position(at.x, image.shape().size.width, result.size.width);
    const double y = position(at.y, image.shape().size.height, result.size.height);
    const auto level = [&](int right, int down) {
      return element_at(image, {static_cast<int>(right != 0 ? std::ceil(x) : x),
                                static_cast<int>(down != 0 ? std::ceil(y) : y), at.channel, 0});
    };
    const double across = x - std::floor(x), down = y - std::floor(y);
    return is_float ? blend_four<float>(level, across, down)
                    : std::floor(blend_four<double>(level, across, down) + 0.5);
  });
}

template <class Sum>
Sum weighted_sum(const geometry::Taps& taps, const std::function<double(int)>& level) {
  Sum sum = 0;
  int place = taps.first;
  for (const double weight : taps.weights)
    sum += static_cast<Sum>(level(place++)) * static_cast<Sum>(weight);
  return sum;
}

double without_bits(double sum, int bits) {
  return std::floor(std::ldexp(sum, -bits) + 0.5);
}

HostArray by_weights(const HostArray& image, const ArrayShape& result,
                     const geometry::Resampling& plan) {
  const ElementType element = result.pixel.element;
  const bool in_fixed_point = element == ElementType::u8 && !plan.of_whole_blocks;
  const bool rounds_between = plan.as_pillow && kind_of(element) != 'f';
  const ArrayShape between{{rounds_between ? element : ElementType::f32, result.pixel.channels},
                           {result.size.width, image.shape().size.height}};
  const HostArray rows = array_of(between, [&](ElementPlace at) -> double {
    const auto level = [&](int x) { return element_at(image, {x, at.y, at.channel, 0}); };
    if (in_fixed_point)
      return without_bits(weighted_sum<double>(plan.across[at.x], level), plan.as_pillow ? 22 : 16);
    const auto sum = weighted_sum<float>(plan.across[at.x], level);
    return rounds_between ? std::floor(sum + 0.5F) : sum;
  });
  return array_of(result, [&](ElementPlace at) -> double {
    const auto level = [&](int y) { return element_at(rows, {at.x, y, at.channel, 0}); };
    if (in_fixed_point)
      return without_bits(weighted_sum<double>(plan.down[at.y], level), plan.as_pillow ? 22 : 21);
    return weighted_sum<float>(plan.down[at.y], level) * plan.scale + plan.bias;
  });
}

std::vector<HostArray> resized(const Call& call) {
  const auto interpolation = call.get<std::string>("interpolation");
  const auto antialias = call.get<bool>("antialias");
  const ArrayShape& result = call.results[0];
  if (interpolation == "nearest") return {by_nearest(call.arrays[0], result)};
  if (interpolation == "linear" && !antialias) return {by_linear(call.arrays[0], result)};
  return {
      by_weights(call.arrays[0], result,
                 geometry::plan_resampling(call.input(), result.size, interpolation, antialias))};
}

std::vector<HostArray> flipped(const Call& call) {
  const auto direction = call.get<std::string>("direction");
  const Size size = call.input().size;
  return {array_of(call.results[0], [&](ElementPlace at) {
    if (direction != "vertical") at.x = size.width - 1 - at.x;
    if (direction != "horizontal") at.y = size.height - 1 - at.y;
    return element_at(call.arrays[0], at);
  })};
}

std::vector<HostArray> padded(const Call& call) {
  const Bordered image(call);
  const auto left = call.get<int>("left"), top = call.get<int>("top");
  return {array_of(call.results[0],
                   [&](ElementPlace at) { return image(at.x - left, at.y - top, at.channel); })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"resize", resized}, {"flip", flipped}, {"pad", padded}};
}

}  // namespace bifovea::reference::geometry_references
