#include <algorithm>
#include <array>
#include <cmath>

#include <bifovea/reference/operations.hpp>

namespace bifovea::reference::threshold_references {
namespace {

using detail::element_at;
using detail::ElementPlace;

/// An unsigned integer in digits of 16 bits, the least first.
class LongNumber {
 public:
  explicit LongNumber(std::uint64_t value) {
    for (int i = 0; i < 4; ++i) digits_[i] = value >> (16 * i) & 0xffff;
  }

  LongNumber operator*(const LongNumber& other) const {
    LongNumber product(0);
    for (int i = 0; i < length; ++i) {
      for (int j = 0; i + j < length; ++j) product.digits_[i + j] += digits_[i] * other.digits_[j];
    }
    return product.carried();
  }

  /// The other is no greater.
  LongNumber operator-(const LongNumber& other) const {
    LongNumber difference = *this;
    for (int i = 0; i < length; ++i) difference.digits_[i] += 0xffff - other.digits_[i];
    ++difference.digits_[0];
    return difference.carried();
  }

  bool operator<(const LongNumber& other) const {
    return std::lexicographical_compare(digits_.rbegin(), digits_.rend(), other.digits_.rbegin(),
                                        other.digits_.rend());
  }

 private:
  static constexpr int length = 14;

  LongNumber carried() {
    std::uint64_t carry = 0;
    for (std::uint64_t& digit : digits_) {
      carry += digit;
      digit = carry & 0xffff;
      carry >>= 16;
    }
    return *this;
  }

  std::array<std::uint64_t, length> digits_{};
};

/// The last bin of the lower class, if there are two.
std::optional<std::uint64_t> otsu_split(const std::map<std::uint64_t, std::uint64_t>& counts) {
  std::uint64_t pixels = 0, moment = 0, lower = 0, lower_moment = 0;
  for (const auto& [bin, count] : counts) {
    pixels += count;
    moment += bin * count;
  }
  std::optional<std::uint64_t> best;
  LongNumber best_square(0), best_weight(1);
  for (const auto& [bin, count] : counts) {
    lower += count;
    lower_moment += bin * count;
    if (lower == pixels) break;
    const LongNumber gap =
        LongNumber(moment) * LongNumber(lower) - LongNumber(lower_moment) * LongNumber(pixels);
    const LongNumber weight(lower * (pixels - lower));
    if (best_square * weight < gap * gap * best_weight) {
      best = bin;
      best_square = gap * gap;
      best_weight = weight;
    }
  }
  return best;
}

/// Floats are rounded to 30 bits below the greatest. Then the bins are the narrowest power of two
/// of which 65536 span the range.
std::function<bool(double)> above_otsu_level(const HostArray& image, int channel) {
  std::vector<double> values;
  for (int y = 0; y < image.shape().size.height; ++y) {
    for (int x = 0; x < image.shape().size.width; ++x)
      values.push_back(element_at(image, {x, y, channel, 0}));
  }
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) values.push_back(0);
  const auto [lowest, highest] = std::ranges::minmax(values);
  const double unit = kind_of(image.shape().pixel.element) == 'f'
                          ? std::ldexp(1.0, std::ilogb(std::max({-lowest, highest, 0x1p-126})) - 29)
                          : 1;
  const double origin = std::round(lowest / unit);
  double width = 1;
  while (std::round(highest / unit) - origin >= 65536 * width) width *= 2;
  const auto bin_of = [=](double value) {
    return std::floor((std::round(value / unit) - origin) / width);
  };

  std::map<std::uint64_t, std::uint64_t> counts;
  for (const double value : values) ++counts[static_cast<std::uint64_t>(bin_of(value))];
  return [=, split = otsu_split(counts)](double value) {
    return split ? bin_of(value) > static_cast<double>(*split) : value > 0;
  };
}

std::vector<HostArray> above_level(const Call& call) {
  std::vector<std::function<bool(double)>> is_above;
  for (int channel = 0; channel < call.input().pixel.channels; ++channel) {
    if (call.settings.at("level").kind() == ValueKind::choice) {
      is_above.push_back(above_otsu_level(call.arrays[0], channel));
    } else {
      is_above.emplace_back([level = call.get<double>("level")](double it) { return it > level; });
    }
  }
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    return is_above[at.channel](element_at(call.arrays[0], at)) ? 255.0 : 0.0;
  })};
}

std::vector<HostArray> above_means(const Call& call) {
  const char* blur = call.get<std::string>("method") == "mean" ? "box_blur" : "gaussian_blur";
  const HostArray means = run_reference(find_operation(blur), call.arrays,
                                        {{"side", call.get<int>("side")}, {"border", "repeat"}})[0];
  const auto offset = call.get<double>("offset");
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    const double mean = element_at(means, at);
    const double level = call.input().pixel.element == ElementType::f32
                             ? static_cast<float>(mean) - static_cast<float>(offset)
                             : mean - offset;
    return element_at(call.arrays[0], at) > level ? 255.0 : 0.0;
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"threshold", above_level}, {"adaptive_threshold", above_means}};
}

}  // namespace bifovea::reference::threshold_references
