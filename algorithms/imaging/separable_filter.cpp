#include <bifovea/smoothing.hpp>
#include <cmath>
#include <numeric>

#include <bifovea/internal/queue_turns.hpp>

#include "core/constants.hpp"
#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea {
namespace {

constexpr std::size_t most_taps = 8191;

Buffer<float> checked_taps(const Device& device, const char* which, std::vector<float> taps) {
  if (taps.size() % 2 == 0 || taps.size() > most_taps) {
    throw ParameterError(detail::concat("the ", which, " need an odd number of taps, up to ",
                                        most_taps, ", not ", taps.size()));
  }
  if (!std::ranges::all_of(taps, [](float tap) { return std::isfinite(tap); })) {
    throw ParameterError(detail::concat("a tap of the ", which, " is not a finite number"));
  }
  return constants(device, std::move(taps));
}

}  // namespace

std::vector<float> gaussian_taps(double sigma) {
  if (std::isnan(sigma) || sigma < 0.01 || sigma > 1000) {
    throw ParameterError(detail::concat("sigma must be from 0.01 to 1000, not ", sigma));
  }
  const auto radius = static_cast<int>(std::lround(3 * sigma));
  std::vector<double> weights;
  for (int x = -radius; x <= radius; ++x) weights.push_back(std::exp(-x * x / (2 * sigma * sigma)));
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<float> taps(weights.size());
  std::ranges::transform(weights, taps.begin(),
                         [&](double weight) { return static_cast<float>(weight / sum); });
  return taps;
}

struct SeparableFilter::State {
  Buffer<float> row_taps, column_taps;
  Image<float> between;
  Kernel rows, columns;
  detail::QueueTurns turns = {};

  template <class Pixel>
  void run(Queue& queue, const Image<Pixel>& input, const Image<Pixel>& output) const {
    const Size size = between.size();
    detail::require_size("the input", input.size(), size);
    detail::require_size("the output", output.size(), size);
    constexpr int has_floats = std::is_same_v<Pixel, float>;
    const auto turn = turns.take(queue);
    queue.launch(rows, pixel_grid(rows, size), Image<std::uint8_t>(input.region()), has_floats,
                 size, row_taps, static_cast<int>(row_taps.size()), between);
    queue.launch(columns, pixel_grid(columns, size), between, size, column_taps,
                 static_cast<int>(column_taps.size()), Image<std::uint8_t>(output.region()),
                 has_floats);
  }
};

SeparableFilter::SeparableFilter(const Device& device, Size size, std::vector<float> row_taps,
                                 std::vector<float> column_taps) {
  const Program program =
      Program::built_in(device, "imaging/separable.cl", {{"GROUP_SIZE", tuning::model_group_size}});
  state_ = std::make_unique<State>(State{checked_taps(device, "rows", std::move(row_taps)),
                                         checked_taps(device, "columns", std::move(column_taps)),
                                         {device, size},
                                         program.kernel("filter_rows"),
                                         program.kernel("filter_columns")});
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
