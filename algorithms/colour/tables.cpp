#include "colour/tables.hpp"

#include <cmath>

#include <bifovea/internal/exact_maths.hpp>

namespace bifovea::colour {
namespace {

/// To the power 2.4.
double to_the_gamma(double value) {
  return exact::square(value * exact::root(value, 5));
}

std::vector<std::uint32_t> hsv_quotients() {
  std::vector<std::uint32_t> table(512);
  for (int level = 1; level < 256; ++level) {
    table[level] = std::lrint(255 * 4096.0 / level);
    table[256 + level] = std::lrint(30 * 4096.0 / level);
  }
  return table;
}

/// Two entries to a word.
std::vector<std::uint32_t> lab_lights_and_roots() {
  constexpr int white = 2040, entries = 256 + 2048;
  std::vector<std::uint32_t> table(entries / 2);
  for (int i = 0; i < entries; ++i) {
    double entry = 0;
    if (i < 256) {
      const double level = i / 255.0;
      entry = white * (level <= 0.04045 ? level / 12.92 : to_the_gamma((level + 0.055) / 1.055));
    } else {
      const double light = (i - 256.0) / white;
      entry =
          32768 * (light < 216.0 / 24389 ? light * 841 / 108 + 4.0 / 29 : exact::root(light, 3));
    }
    table[i / 2] |= static_cast<std::uint32_t>(std::lrint(entry)) << i % 2 * 16;
  }
  return table;
}

}  // namespace

const std::vector<std::uint32_t>& table_for(ElementType element, Format target) {
  static const std::vector<std::uint32_t> none;
  if (element != ElementType::u8 || (target != Format::hsv && target != Format::lab)) return none;
  static const std::vector<std::uint32_t> hsv = hsv_quotients(), lab = lab_lights_and_roots();
  return target == Format::hsv ? hsv : lab;
}

}  // namespace bifovea::colour
