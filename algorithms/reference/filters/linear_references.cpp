// Blurs and convolutions. Sums of floats are made in the devices' order, so their bits are stated.
#include <bifovea/reference/border.hpp>
#include <bifovea/smoothing.hpp>
#include <bit>
#include <cmath>

namespace bifovea::reference::linear_references {
namespace {

/// MinGW's std::fma rounds twice. Here the product is exact in a double, and an inexact sum is
/// rounded to odd, so that the one rounding to float is right (Boldo and Melquiond, 2008).
float fused_multiply_add(float a, float b, float c) {
  const double product = static_cast<double>(a) * b, sum = product + c;
  const double rest = sum - product, lost = (product - (sum - rest)) + (c - rest);
  if (!std::isfinite(sum) || lost == 0 || std::bit_cast<std::uint64_t>(sum) % 2 == 1)
    return static_cast<float>(sum);
  return static_cast<float>(std::nextafter(sum, lost > 0 ? HUGE_VAL : -HUGE_VAL));
}

using Arrays = std::vector<HostArray>;
using detail::ElementPlace;
using Taps = std::vector<float>;

/// `level` takes the distance from the middle tap.
float correlated(const Taps& taps, const auto& level) {
  const auto count = static_cast<int>(taps.size());
  float sum = 0;
  for (int k = 0; k < count; ++k) sum += taps[k] * static_cast<float>(level(k - count / 2));
  return sum;
}

Arrays separably(const Call& call, const Taps& rows, const Taps& columns) {
  const Bordered image(call);
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    return correlated(columns, [&](int dy) {
      return correlated(rows, [&](int dx) { return image(at.x + dx, at.y + dy, at.channel); });
    });
  })};
}

Arrays with_given_taps(const Call& call) {
  const auto rows = call.get<Taps>("row_taps");
  return separably(call, rows, call.get<std::optional<Taps>>("column_taps").value_or(rows));
}

Arrays with_bell(const Call& call) {
  const auto side = call.get<std::optional<int>>("side");
  const Taps taps = side ? gaussian_taps_of_side(*side, call.get<std::optional<double>>("sigma"))
                         : gaussian_taps(call.get<double>("sigma"));
  return separably(call, taps, taps);
}

Arrays box_means(const Call& call) {
  const Bordered image(call);
  const auto box = call.get<Size>("side");
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    double sum = 0;
    for (int y = 0; y < box.height; ++y) {
      for (int x = 0; x < box.width; ++x)
        sum += image(at.x + x - box.width / 2, at.y + y - box.height / 2, at.channel);
    }
    const double mean = sum / static_cast<double>(box.area());
    return call.input().pixel.element == ElementType::f32 ? mean : std::floor(mean + 0.5);
  })};
}

Arrays convolved(const Call& call) {
  const Bordered image(call);
  const auto kernel = call.get<NumberRows>("kernel");
  const auto offset = call.get<float>("offset");
  const Size size{static_cast<int>(kernel[0].size()), static_cast<int>(kernel.size())};
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    float sum = offset;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const auto weight = static_cast<float>(kernel[y][x]);
        const double level =
            image(at.x + x - size.width / 2, at.y + y - size.height / 2, at.channel);
        if (weight != 0) sum = fused_multiply_add(static_cast<float>(level), weight, sum);
      }
    }
    return sum;
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"separable_filter", with_given_taps},
          {"gaussian_blur", with_bell},
          {"box_blur", box_means, 1e-3},
          {"convolve", convolved}};
}

}  // namespace bifovea::reference::linear_references
