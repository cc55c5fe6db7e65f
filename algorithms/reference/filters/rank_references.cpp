// Erosion, dilation and medians, of any type.
#include <algorithm>
#include <bifovea/morphology.hpp>
#include <bifovea/reference/border.hpp>
#include <cmath>
#include <tuple>

namespace bifovea::reference::rank_references {
namespace {

using detail::ElementPlace;
using Levels = std::vector<double>;

/// NaN is the greatest, and -0 is below 0.
bool is_below(double a, double b) {
  const auto key = [](double level) {
    return std::isnan(level) ? std::tuple(true, 0.0, true)
                             : std::tuple(false, level, !std::signbit(level));
  };
  return key(a) < key(b);
}

/// `choose` gets the levels under the element. With no border those are only the image's own.
HostArray ranked(const Call& call, const HostArray& input, const Element& element,
                 double (*choose)(Levels&)) {
  const auto rule = call.get<std::optional<std::string>>("border");
  const Bordered image(input, rule.value_or("constant"), call.get<double>("border_value"));
  const Size size = input.shape().size;
  Levels levels;
  return detail::array_of(input.shape(), [&](ElementPlace at) {
    levels.clear();
    for (int j = 0; j < element.size().height; ++j) {
      for (int i = 0; i < element.size().width; ++i) {
        const int x = at.x + i - element.size().width / 2;
        const int y = at.y + j - element.size().height / 2;
        const bool is_inside = x >= 0 && x < size.width && y >= 0 && y < size.height;
        if (element(i, j) != 0 && (rule || is_inside)) levels.push_back(image(x, y, at.channel));
      }
    }
    return choose(levels);
  });
}

double least(Levels& levels) {
  return levels.empty() ? std::numeric_limits<double>::infinity()
                        : *std::ranges::min_element(levels, is_below);
}

double greatest(Levels& levels) {
  return levels.empty() ? -std::numeric_limits<double>::infinity()
                        : *std::ranges::max_element(levels, is_below);
}

double middle(Levels& levels) {
  const auto place = levels.begin() + std::ssize(levels) / 2;
  std::ranges::nth_element(levels, place, is_below);
  return *place;
}

Reference in_turn(const char* name, const std::vector<double (*)(Levels&)>& steps) {
  return {name, [steps](const Call& call) {
            HostArray image = call.arrays[0];
            for (const auto step : steps)
              image = ranked(call, image, call.get<Element>("element"), step);
            return std::vector{image};
          }};
}

std::vector<HostArray> medians(const Call& call) {
  const int side = call.get<int>("side");
  return {ranked(call, call.arrays[0], Element({side, side}, 1), middle)};
}

}  // namespace

std::vector<Reference> describe() {
  return {in_turn("erode", {least}),
          in_turn("dilate", {greatest}),
          in_turn("opening", {least, greatest}),
          in_turn("closing", {greatest, least}),
          {"median", medians}};
}

}  // namespace bifovea::reference::rank_references
