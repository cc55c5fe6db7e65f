#include "imaging/yuv_gains.hpp"

#include <cmath>

namespace bifovea::imaging {
namespace {

/// The shares of red and blue in luma.
std::pair<double, double> weights_of(Colours matrix) {
  switch (matrix) {
    case Colours::bt709:
      return {0.2126, 0.0722};
    case Colours::bt2020:
      return {0.2627, 0.0593};
    case Colours::smpte240:
      return {0.212, 0.087};
    case Colours::fcc:
      return {0.30, 0.11};
    default:
      return {0.299, 0.114};
  }
}

std::int64_t in_4096ths(double value) {
  return std::llround(4096 * value);
}

}  // namespace

YuvGains gains_of(const StoredFormat& format) {
  const int level = 1 << (format.bits - 8);  // One 8-bit grey level, as stored.
  const int most = (1 << format.result_bits) - 1;
  // Unless it is stretched, limited range keeps the scale of its levels: 10-bit white is 1020.
  const double white = format.result_bits == format.bits && !format.full_range ? 255 * level : most;
  const auto gain_over = [&](int limited_levels) {
    return in_4096ths(white / (format.full_range ? 256 * level - 1 : limited_levels * level));
  };
  const auto chroma = [gain = gain_over(224)](double factor) {
    return static_cast<int>((in_4096ths(factor) * gain + 2048) >> 12);
  };
  const auto [red, blue] = weights_of(format.colours);
  const double green = 1 - red - blue;
  return {static_cast<int>(gain_over(219)),
          chroma(2 * (1 - red)),
          chroma(2 * (1 - blue) * blue / green),
          chroma(2 * (1 - red) * red / green),
          chroma(2 * (1 - blue)),
          format.full_range ? 0 : 16 * level,
          128 * level,
          most};
}

}  // namespace bifovea::imaging
