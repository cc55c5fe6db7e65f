#pragma once

#include <cmath>

#include <bifovea/reference/saliency.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {

using reference::Field;

/// Infinite if the sizes differ or a value is NaN.
template <class Pixel>
double worst_error(const HostImage<Pixel>& actual, const Field& expected) {
  if (actual.size() != expected.size()) return INFINITY;
  double worst = 0;
  for (std::size_t i = 0; i < actual.size().area(); ++i) {
    const double error = std::abs(actual.pixels()[i] - expected.pixels()[i]);
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst;
}

/// Half is rounding to bytes; the rest allows for single precision.
inline constexpr double map_tolerance = 0.75;

/// Runs both frames on views into junk, and checks the second's maps and fixations against the
/// reference.
inline void check_saliency(const HostImage<Rgb>& previous, const HostImage<Rgb>& photo,
                           const SaliencyParameters& parameters,
                           const std::vector<Face>& faces = {}) {
  const reference::SaliencyMaps expected =
      reference::saliency_maps(previous, photo, faces, parameters);
  on_every_device([&](Queue& queue) {
    Saliency saliency(queue.device(), photo.size(), parameters);
    const GuardedImage<std::uint8_t> map(queue, photo.size());
    if (parameters.weights.flicker > 0)
      saliency.run(queue, GuardedImage(queue, previous).image(), map.image());
    saliency.run(queue, GuardedImage(queue, photo).image(), map.image(), faces);
    BOOST_TEST(worst_error(map.read(queue), expected.saliency) <= map_tolerance);
    const std::vector<Fixation> fixations = saliency.fixations(queue, 3);
    BOOST_TEST_REQUIRE(fixations.size() == expected.fixations.size());
    for (std::size_t i = 0; i < fixations.size(); ++i) {
      BOOST_TEST(std::max(std::abs(fixations[i].x - expected.fixations[i].x),
                          std::abs(fixations[i].y - expected.fixations[i].y)) <= 1);
    }
    for (const auto& [channel, field] : expected.conspicuity) {
      BOOST_TEST_INFO("channel " << static_cast<int>(channel));
      BOOST_TEST(worst_error(saliency.conspicuity(queue, channel), field) <= map_tolerance);
    }
  });
}

}  // namespace bifovea::test
