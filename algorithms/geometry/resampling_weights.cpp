// The weights of OpenCV's and Pillow's ways to resize.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include <bifovea/internal/exact_maths.hpp>
#include <bifovea/internal/geometry_plans.hpp>

namespace bifovea::geometry {
namespace {

/// shrink.cl holds 16 such blocks of four channels in a group, and a column's sum in 16 bits.
constexpr Size largest_block_of_bytes{32, 256};

struct Window {
  double reach;
  std::function<double(double)> weight_at;
};

Window cubic_window(double a) {
  return {2, [a](double offset) {
            const double x = std::abs(offset);
            if (x < 1) return ((a + 2) * x - (a + 3)) * x * x + 1;
            return x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
          }};
}

double sinc(double x) {
  if (x == std::floor(x)) return x == 0 ? 1 : 0;
  return exact::sine(std::numbers::pi * x) / (std::numbers::pi * x);
}

Window lanczos_window(double lobes) {
  return {lobes, [lobes](double x) { return std::abs(x) < lobes ? sinc(x) * sinc(x / lobes) : 0; }};
}

Window pillows_window(std::string_view interpolation) {
  if (interpolation == "cubic") return cubic_window(-0.5);
  if (interpolation == "lanczos") return lanczos_window(3);
  if (interpolation == "area") return {0.5, [](double x) { return x > -0.5 && x <= 0.5 ? 1 : 0; }};
  return {1, [](double x) { return std::max(1 - std::abs(x), 0.0); }};
}

/// For the pixels from `first` to `last`. Those beyond the edge repeat it.
Taps taps_over(int first, int last, int length, const std::function<double(int)>& weight_of) {
  Taps taps{std::clamp(first, 0, length - 1), {}};
  taps.weights.resize(std::clamp(last, 0, length - 1) - taps.first + 1);
  for (int at = first; at <= last; ++at)
    taps.weights[std::clamp(at, 0, length - 1) - taps.first] += weight_of(at);
  return taps;
}

/// The window widens as the image shrinks, and stops at its edge.
Taps as_in_pillow(const Window& window, int i, int from, int to) {
  const double step = static_cast<double>(from) / to, widening = std::max(step, 1.0);
  const double centre = (i + 0.5) * step, reach = window.reach * widening;
  const auto rounded = [](double place) { return static_cast<int>(std::floor(place + 0.5)); };
  return taps_over(std::max(rounded(centre - reach), 0),
                   std::min(rounded(centre + reach), from) - 1, from,
                   [&](int at) { return window.weight_at((at - centre + 0.5) * (1 / widening)); });
}

Taps as_in_opencv(const Window& window, int i, int from, int to) {
  const double exact = (i + 0.5) * from / to - 0.5;
  // OpenCV's Lanczos rounds the position to a float, which shows in 16 bits. Intel's code, which it
  // usually takes for cubic, does not.
  const double position = window.reach == 4 ? static_cast<float>(exact) : exact;
  const auto before = static_cast<int>(std::floor(position)),
             reach = static_cast<int>(window.reach);
  return taps_over(before - reach + 1, before + reach, from,
                   [&](int at) { return window.weight_at(at - position); });
}

/// Each source pixel counts by how much of it the new one covers.
Taps by_area(int i, int from, int to) {
  const int start = i * from, end = start + from;
  return taps_over(start / to, (end - 1) / to, from,
                   [=](int at) { return std::min(end, (at + 1) * to) - std::max(start, at * to); });
}

/// Unless both axes shrink, OpenCV blends only two pixels along each.
Taps by_area_of_two(int i, int from, int to) {
  const double stretch = static_cast<double>(to) / from;
  const auto before = static_cast<int>(i * (1 / stretch));
  const auto beyond = static_cast<float>(i + 1 - (before + 1) * stretch);
  const double share = beyond <= 0 ? 0 : beyond - std::floor(beyond);
  return taps_over(before, before + 1, from,
                   [=](int at) { return at == before ? 1 - share : share; });
}

/// Makes them sum to 1. Zeros at the ends go, so that a pixel there that is not finite does no
/// harm.
void normalise(Taps& taps) {
  std::vector<double>& weights = taps.weights;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  while (weights.back() == 0) weights.pop_back();
  const auto start = std::ranges::find_if(weights, [](double weight) { return weight != 0; });
  taps.first += static_cast<int>(start - weights.begin());
  weights.erase(weights.begin(), start);
}

/// The running sum is what is rounded, so that the total stays exact however many there are.
void round_to_whole_total(std::vector<double>& weights, int bits) {
  double sum = 0, rounded_sum = 0;
  for (double& weight : weights) {
    sum += weight;
    weight = std::round(std::ldexp(sum, bits)) - rounded_sum;
    rounded_sum += weight;
  }
}

bool shrinks_by_whole_blocks(const ArrayShape& image, Size size) {
  const Size from = image.size;
  return from.width % size.width == 0 && from.height % size.height == 0 &&
         (image.pixel.element != ElementType::u8 ||
          (from.width / size.width <= largest_block_of_bytes.width &&
           from.height / size.height <= largest_block_of_bytes.height));
}

Resampling block_means(const ArrayShape& image, Size size) {
  const Size block{image.size.width / size.width, image.size.height / size.height};
  Resampling plan;
  for (int x = 0; x < size.width; ++x)
    plan.across.push_back({x * block.width, std::vector(block.width, 1.0)});
  for (int y = 0; y < size.height; ++y)
    plan.down.push_back({y * block.height, std::vector(block.height, 1.0)});
  plan.of_whole_blocks = true;
  plan.scale = 1 / static_cast<float>(block.area());
  // OpenCV rounds a tie to even, except that its code for halving an image rounds it up.
  if (block == Size{2, 2} && image.pixel.channels != 2 && kind_of(image.pixel.element) != 'f')
    plan.bias = 0.125F;
  return plan;
}

}  // namespace

Resampling plan_resampling(const ArrayShape& image, Size size, std::string_view interpolation,
                           bool antialias) {
  const bool is_area = interpolation == "area" && !antialias;
  if (is_area && shrinks_by_whole_blocks(image, size)) return block_means(image, size);
  const bool grows = size.width > image.size.width || size.height > image.size.height;
  const Window window = antialias                  ? pillows_window(interpolation)
                        : interpolation == "cubic" ? cubic_window(-0.75)
                                                   : lanczos_window(4);
  const auto taps_of = [&](int i, int from, int to) {
    if (is_area) return grows ? by_area_of_two(i, from, to) : by_area(i, from, to);
    return antialias ? as_in_pillow(window, i, from, to) : as_in_opencv(window, i, from, to);
  };
  const auto along = [&](int from, int to, int bits) {
    std::vector<Taps> axis;
    for (int i = 0; i < to; ++i) {
      Taps& taps = axis.emplace_back(taps_of(i, from, to));
      normalise(taps);
      if (image.pixel.element != ElementType::u8) {
        for (double& weight : taps.weights) weight = static_cast<float>(weight);
      } else if (antialias) {
        for (double& weight : taps.weights) weight = std::round(std::ldexp(weight, bits));
      } else {
        round_to_whole_total(taps.weights, bits);
      }
    }
    return axis;
  };
  return {along(image.size.width, size.width, 22),
          along(image.size.height, size.height, antialias ? 22 : 15), antialias};
}

}  // namespace bifovea::geometry
