#include "colour_spaces.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace bifovea::reference {
namespace {

int descaled(int value, int bits) {
  return (value + (1 << (bits - 1))) >> bits;
}

float within_one(float value) {
  return value > 0 ? std::min(value, 1.0F) : 0;
}

/// To the 3rd, 5th, 7th or 12th.
float raised(float value, int exponent) {
  const float square = value * value, cube = square * value;
  if (exponent <= 5) return exponent == 3 ? cube : cube * square;
  return exponent == 7 ? cube * cube * value : (cube * cube) * (cube * cube);
}

/// The kernels' root of 1 / value: three steps of Newton's method.
float inverse_root(float value, int degree) {
  constexpr std::uint32_t near_one = 0x3f7a3bea;
  auto root = std::bit_cast<float>(near_one + near_one / degree -
                                   std::bit_cast<std::uint32_t>(value) / degree);
  for (int step = 0; step < 3; ++step)
    root += root * (1 - value * raised(root, degree)) * (1 / static_cast<float>(degree));
  return root;
}

Triple<float> unit_rgb_of_lab(float lightness, float a, float b) {
  const auto cubed = [](float root) {
    return root > 0.206896552F ? raised(root, 3) : (root - 0.137931034F) * 0.128418549F;
  };
  const auto with_gamma = [](float light) {
    const float kept = within_one(light);
    return kept <= 0.0031308F
               ? 12.92F * kept
               : within_one(1.055F * (kept * raised(inverse_root(kept, 12), 7)) - 0.055F);
  };
  const float root = (lightness + 16) * 0.00862068966F;
  const float x = cubed(root + a * 0.002F), y = cubed(root), z = cubed(root - b * 0.005F);
  return {with_gamma(3.079933F * x - 1.53715F * y - 0.542782F * z),
          with_gamma(-0.921235F * x + 1.875991F * y + 0.045244F * z),
          with_gamma(0.052891F * x - 0.204043F * y + 1.151152F * z)};
}

Triple<float> lab_of(Triple<float> rgb) {
  for (float& level : rgb) {
    const float kept = within_one(level), base = (kept + 0.055F) * 0.947867299F;
    level = kept <= 0.04045F ? kept * 0.0773993808F : raised(base * inverse_root(base, 5), 3);
  }
  const auto root_of = [&](float red, float green, float blue) {
    const float light = red * rgb[0] + green * rgb[1] + blue * rgb[2];
    const float root = inverse_root(light, 3);
    return light > 0.00885645168F ? light * root * root : light * 7.78703704F + 0.137931034F;
  };
  const float x = root_of(0.433953F, 0.376219F, 0.189828F);
  const float y = root_of(0.212671F, 0.71516F, 0.072169F);
  const float z = root_of(0.017758F, 0.109476F, 0.872766F);
  return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

Triple<int> lab_of(Triple<int> rgb) {
  for (int& level : rgb) {
    const double unit = level / 255.0;
    level = static_cast<int>(std::lrint(
        2040 * (unit <= 0.04045 ? unit / 12.92 : std::pow((unit + 0.055) / 1.055, 2.4))));
  }
  const auto root_of = [&](int red, int green, int blue) {
    const double light = descaled(red * rgb[0] + green * rgb[1] + blue * rgb[2], 12) / 2040.0;
    return static_cast<int>(std::lrint(
        32768 * (light < 216.0 / 24389 ? light * 841 / 108 + 4.0 / 29 : std::cbrt(light))));
  };
  const int x = root_of(1777, 1541, 778), y = root_of(871, 2929, 296), z = root_of(73, 448, 3575);
  return {descaled(296 * y - 1336934, 15), descaled(500 * (x - y), 15) + 128,
          descaled(200 * (y - z), 15) + 128};
}

Triple<float> hsv_of(Triple<float> rgb) {
  const auto [red, green, blue] = rgb;
  if (std::isnan(red) || std::isnan(green) || std::isnan(blue)) return {NAN, NAN, NAN};
  const float most = std::ranges::max(rgb), span = most - std::ranges::min(rgb);
  const float degrees = 60 / (span + 0x1p-23F);
  const float hue = most == red     ? (green - blue) * degrees + 0
                    : most == green ? (blue - red) * degrees + 120
                                    : (red - green) * degrees + 240;
  return {hue < 0 ? hue + 360 : hue, span / (std::abs(most) + 0x1p-23F), most};
}

Triple<int> hsv_of(Triple<int> rgb) {
  const auto [red, green, blue] = rgb;
  const int most = std::ranges::max(rgb), span = most - std::ranges::min(rgb);
  const auto scaled = [](int value, int by, int over) {
    return over == 0 ? 0 : descaled(value * static_cast<int>(std::lrint(by * 4096.0 / over)), 12);
  };
  const int along = most == red     ? green - blue
                    : most == green ? blue - red + 2 * span
                                    : red - green + 4 * span;
  const int hue = scaled(along, 30, span);
  return {hue < 0 ? hue + 180 : hue, scaled(span, 255, most), most};
}

}  // namespace

Triple<int> rgb_from(const std::string& space, Triple<int> colour, int white) {
  if (space == "ycbcr") {
    const int luma = colour[0], blue = colour[1] - white / 2 - 1, red = colour[2] - white / 2 - 1;
    return {luma + descaled(22987 * red, 14), luma + descaled(-11698 * red - 5636 * blue, 14),
            luma + descaled(29049 * blue, 14)};
  }
  if (space == "hsv") {
    const auto channel = [&](int sixths) {
      const int place = (colour[0] + 30 * sixths) % 180;
      const int faded = colour[1] * std::clamp(std::min(place, 120 - place), 0, 30);
      return (colour[2] * (7650 - faded) + 3825) / 7650;
    };
    return {channel(5), channel(3), channel(1)};
  }
  const Triple<float> unit =
      unit_rgb_of_lab(static_cast<float>(colour[0]) * 0.392156863F,
                      static_cast<float>(colour[1] - 128), static_cast<float>(colour[2] - 128));
  const auto level = [](float share) { return static_cast<int>(std::floor(share * 255 + 0.5F)); };
  return {level(unit[0]), level(unit[1]), level(unit[2])};
}

Triple<float> rgb_from(const std::string& space, Triple<float> colour, float /*white*/) {
  if (space == "lab") return unit_rgb_of_lab(colour[0], colour[1], colour[2]);
  if (space == "ycbcr") {
    const float luma = colour[0], blue = colour[1] - 0.5F, red = colour[2] - 0.5F;
    return {luma + red * 1.403F, luma - red * 0.714F - blue * 0.344F, luma + blue * 1.773F};
  }
  const auto channel = [&](float sixths) {
    const float turned = colour[0] * 0.0166666667F + sixths;
    const float place = turned - 6 * std::floor(turned * 0.166666667F);
    return colour[2] - colour[2] * colour[1] * within_one(place < 2 ? place : 4 - place);
  };
  return {channel(5), channel(3), channel(1)};
}

Triple<int> rgb_to(const std::string& space, Triple<int> rgb, int white) {
  for (int& level : rgb) level = std::clamp(level, 0, white);
  if (space == "hsv") return hsv_of(rgb);
  if (space == "lab") return lab_of(rgb);
  const auto [red, green, blue] = rgb;
  if (space == "grey") {
    const auto grey = static_cast<int>((9798U * red + 19235U * green + 3735U * blue + 16384) >> 15);
    return {grey, grey, grey};
  }
  const int luma = descaled(4899 * red + 9617 * green + 1868 * blue, 14), middle = white / 2 + 1;
  return {luma, descaled(9241 * (blue - luma), 14) + middle,
          descaled(11682 * (red - luma), 14) + middle};
}

Triple<float> rgb_to(const std::string& space, Triple<float> rgb, float /*white*/) {
  if (space == "hsv") return hsv_of(rgb);
  if (space == "lab") return lab_of(rgb);
  const float luma = rgb[0] * 0.299F + rgb[1] * 0.587F + rgb[2] * 0.114F;
  if (space == "grey") return {luma, luma, luma};
  return {luma, (rgb[2] - luma) * 0.564F + 0.5F, (rgb[0] - luma) * 0.713F + 0.5F};
}

}  // namespace bifovea::reference
