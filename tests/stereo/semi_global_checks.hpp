#pragma once

#include <bifovea/reference/semi_global.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {

/// Runs the matcher between guarded images, twice, since no run may rely on fresh memory.
template <class Sample>
HostImage<std::int16_t> semi_global_match(Queue& queue, const HostImage<Sample>& left,
                                          const HostImage<Sample>& right,
                                          const SemiGlobalParameters& parameters) {
  const GuardedImage on_left(queue, left);
  const GuardedImage on_right(queue, right);
  const GuardedImage<std::int16_t> disparity(queue, left.size());
  SemiGlobalMatcher matcher(queue.device(), left.size(), parameters);
  matcher.run(queue, on_right.image(), on_left.image(), disparity.image());
  matcher.run(queue, on_left.image(), on_right.image(), disparity.image());
  return disparity.read(queue);
}

/// Compares every device with the reference, and returns the reference's result.
template <class Sample>
HostImage<std::int16_t> check_semi_global(const HostImage<Sample>& left,
                                          const HostImage<Sample>& right,
                                          const SemiGlobalParameters& parameters) {
  auto expected = reference::semi_global_match(left, right, parameters);
  const SemiGlobalParameters& p = parameters;
  BOOST_TEST_CONTEXT(left.size() << ", disparities " << p.min_disparity << " to "
                                 << p.max_disparity() << ", " << p.paths << " paths, penalties "
                                 << p.p1 << '/' << p.p2 << ", uniqueness " << p.uniqueness) {
    on_every_device([&](Queue& queue) {
      BOOST_TEST(same_pixels(semi_global_match(queue, left, right, parameters), expected));
    });
  }
  return expected;
}

inline HostImage<std::int16_t> check_semi_global(const StereoPair& pair,
                                                 const SemiGlobalParameters& parameters) {
  return check_semi_global(pair.left, pair.right, parameters);
}

inline HostImage<std::int16_t> check_fill(const HostImage<std::int16_t>& disparities,
                                          std::int16_t invalid) {
  auto expected = reference::fill_disparities(disparities, invalid);
  on_every_device([&](Queue& queue) {
    const GuardedImage image(queue, disparities);
    const GuardedImage<std::int16_t> apart(queue, disparities.size());
    DisparityFiller filler(queue.device(), disparities.size(), invalid);
    filler.run(queue, image.image(), apart.image());
    BOOST_TEST(same_pixels(apart.read(queue), expected));
    BOOST_TEST(same_pixels(image.read(queue), disparities));
    filler.run(queue, image.image());
    BOOST_TEST(same_pixels(image.read(queue), expected));
  });
  return expected;
}

/// How many pixels lie within half a pixel of this disparity.
inline int count_near(const HostImage<std::int16_t>& disparities, int disparity) {
  return static_cast<int>(std::ranges::count_if(disparities.pixels(), [&](int value) {
    return std::abs(value - disparity * disparity_scale) <= disparity_scale / 2;
  }));
}

/// Eight bits of picture above `fine_bits` of noise.
inline HostImage<std::uint16_t> deepened(const HostImage<std::uint8_t>& image, int fine_bits,
                                         unsigned seed) {
  HostImage<std::uint16_t> deep = noise<std::uint16_t>(image.size(), seed);
  for (std::size_t i = 0; i < image.pixels().size(); ++i) {
    deep.data()[i] = static_cast<std::uint16_t>((image.pixels()[i] << fine_bits) +
                                                deep.data()[i] % (1 << fine_bits));
  }
  return deep;
}

}  // namespace bifovea::test
