#include <bifovea/smoothing.hpp>
#include <cmath>
#include <numeric>

#include <bifovea/internal/exact_maths.hpp>
#include <bifovea/internal/queue_turns.hpp>

#include "filters/separable.hpp"

namespace bifovea {
namespace {

void check_sigma(double sigma) {
  if (std::isnan(sigma) || sigma < 0.01 || sigma > 1000) {
    throw ParameterError(detail::concat("sigma must be from 0.01 to 1000, not ", sigma));
  }
}

/// Those too small to matter are 0, since devices differ in how they treat denormals.
std::vector<float> summing_to_one(const std::vector<double>& weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<float> taps(weights.size());
  std::ranges::transform(weights, taps.begin(), [&](double weight) {
    return weight < 1e-15 ? 0 : static_cast<float>(weight / sum);
  });
  return taps;
}

std::vector<float> bell_taps(int radius, double sigma) {
  std::vector<double> weights;
  for (int x = -radius; x <= radius; ++x)
    weights.push_back(exact::exponential(-x * x / (2 * sigma * sigma)));
  return summing_to_one(weights);
}

}  // namespace

std::vector<float> gaussian_taps(double sigma) {
  check_sigma(sigma);
  return bell_taps(static_cast<int>(std::lround(3 * sigma)), sigma);
}

std::vector<float> gaussian_taps_of_side(int side, std::optional<double> sigma) {
  if (side < 1 || side > 8191 || side % 2 == 0) {
    throw ParameterError(detail::concat("the side must be odd, from 1 to 8191, not ", side));
  }
  const int radius = side / 2;
  if (sigma) {
    check_sigma(*sigma);
    return bell_taps(radius, *sigma);
  }
  const std::vector<std::vector<double>> of_short_sides{{1},
                                                        {1, 2, 1},
                                                        {1, 4, 6, 4, 1},
                                                        {2, 7, 14, 18, 14, 7, 2},
                                                        {4, 13, 30, 51, 60, 51, 30, 13, 4}};
  if (radius < std::ssize(of_short_sides)) return summing_to_one(of_short_sides[radius]);
  return bell_taps(radius, 0.3 * (radius - 1) + 0.8);
}

/// It takes two passes however few the taps, since its output may be its input.
struct SeparableFilter::State {
  Size size;
  filters::Pass of_bytes, of_floats;
  detail::QueueTurns turns = {};

  template <class Pixel>
  void run(Queue& queue, const Image<Pixel>& input, const Image<Pixel>& output) const {
    detail::require_size("the input", input.size(), size);
    detail::require_size("the output", output.size(), size);
    const auto turn = turns.take(queue);
    (std::is_same_v<Pixel, float> ? of_floats : of_bytes)(queue, input, output);
  }
};

SeparableFilter::SeparableFilter(const Device& device, Size size, std::vector<float> row_taps,
                                 std::vector<float> column_taps) {
  const filters::SeparableTaps taps{std::move(row_taps), std::move(column_taps)};
  const DeviceArray between(device, {{ElementType::f32, 1}, size});
  const auto pass_for = [&](ElementType element) {
    return filters::two_pass_filter(device, between.shape().of(element), taps, {}, between);
  };
  state_ =
      std::make_unique<State>(State{size, pass_for(ElementType::u8), pass_for(ElementType::f32)});
}

SeparableFilter::SeparableFilter(SeparableFilter&& other) noexcept = default;
SeparableFilter& SeparableFilter::operator=(SeparableFilter&& other) noexcept = default;
SeparableFilter::~SeparableFilter() = default;

void SeparableFilter::run(Queue& queue, const Image<float>& input,
                          const Image<float>& output) const {
  state_->run(queue, input, output);
}

void SeparableFilter::run(Queue& queue, const Image<std::uint8_t>& input,
                          const Image<std::uint8_t>& output) const {
  state_->run(queue, input, output);
}

}  // namespace bifovea
