#include "tests/support/stereo_pairs.hpp"

#include <bifovea/reference/stereo.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {
namespace {

void paint_patch(StereoPair& pair, Rect patch, int disparity, Random& random) {
  const int kind = random.between(0, 7);
  const int contrast = random.one_in(2) ? 255 : 24;
  const int sensor_noise = random.one_in(2) ? 0 : contrast / 3;
  for (int y = patch.y; y < std::min(patch.bottom(), pair.left.size().height); ++y) {
    for (int x = patch.x; x < std::min(patch.right(), pair.left.size().width); ++x) {
      const int value = kind == 0 ? 90 : kind == 1 ? x % 6 * 8 : random.between(0, contrast);
      const int noise = kind > 1 ? random.between(0, sensor_noise) : 0;
      pair.left(x, y) = static_cast<std::uint8_t>(value);
      if (x - disparity >= 0 && x - disparity < pair.right.size().width) {
        pair.right(x - disparity, y) = static_cast<std::uint8_t>(std::min(value + noise, 255));
      }
    }
  }
}

}  // namespace

StereoPair shifted_noise(Size size, int disparity) {
  StereoPair pair{noise(size, 1), noise(size, 2)};
  for (int y = 0; y < size.height; ++y) {
    for (int x = std::max(disparity, 0); x < std::min(size.width, size.width + disparity); ++x) {
      pair.right(x - disparity, y) = pair.left(x, y);
    }
  }
  return pair;
}

StereoPair patchwork(Size size, int min_disparity, int disparities, unsigned seed) {
  Random random(seed);
  StereoPair pair{noise(size, seed + 1), noise(size, seed + 2)};
  for (Rect patch; patch.y < size.height; patch.y += patch.height) {
    patch.height = random.between(4, 24);
    for (patch.x = 0; patch.x < size.width; patch.x += patch.width) {
      patch.width = random.between(8, 48);
      paint_patch(pair, patch, min_disparity + random.between(0, disparities - 1), random);
    }
  }
  return pair;
}

HostImage<std::int16_t> block_match(Queue& queue, const StereoPair& pair,
                                    const BlockMatchParameters& parameters) {
  const GuardedImage left(queue, pair.left);
  const GuardedImage right(queue, pair.right);
  const GuardedImage<std::int16_t> disparity(queue, pair.left.size());
  BlockMatcher matcher(queue.device(), pair.left.size(), parameters);
  matcher.run(queue, left.image(), right.image(), disparity.image());
  return disparity.read(queue);
}

HostImage<std::uint16_t> tile_match(Queue& queue, const StereoPair& pair,
                                    const TileMatchParameters& parameters) {
  // One of each, since this kernel reads the caller's images by the word.
  const GuardedImage right(queue, pair.right);
  const auto left = GuardedImage<std::uint8_t>::unpadded(queue.device(), pair.left.size());
  queue.upload(pair.left, left);
  TileMatcher matcher(queue.device(), pair.left.size(), parameters);
  const GuardedImage<std::uint16_t> disparity(queue, matcher.output_size());
  matcher.run(queue, left, right.image(), disparity.image());
  return disparity.read(queue);
}

HostImage<std::int16_t> check_block_match(const StereoPair& pair,
                                          const BlockMatchParameters& parameters) {
  auto expected = reference::block_match(pair.left, pair.right, parameters);
  BOOST_TEST_CONTEXT(describe(pair.left.size(), parameters)) {
    on_every_device([&](Queue& queue) {
      BOOST_TEST(same_pixels(block_match(queue, pair, parameters), expected));
    });
  }
  return expected;
}

HostImage<std::uint16_t> check_tile_match(const StereoPair& pair,
                                          const TileMatchParameters& parameters) {
  const int disparities = parameters.disparities_for(pair.left.size().width);
  auto expected = reference::tile_match(pair.left, pair.right, parameters.tile, disparities);
  BOOST_TEST_CONTEXT(pair.left.size() << ", tile " << parameters.tile << ", n " << disparities) {
    on_every_device([&](Queue& queue) {
      BOOST_TEST(same_pixels(tile_match(queue, pair, parameters), expected));
    });
  }
  return expected;
}

int count_valid(const HostImage<std::int16_t>& disparities,
                const BlockMatchParameters& parameters) {
  const auto& pixels = disparities.pixels();
  return static_cast<int>(std::ssize(pixels) -
                          std::count(pixels.begin(), pixels.end(), parameters.invalid()));
}

std::string describe(Size size, const BlockMatchParameters& parameters) {
  const BlockMatchParameters& p = parameters;
  return detail::concat(
      size, ", disparities ", p.min_disparity, " to ", p.max_disparity(), ", block ", p.block,
      ", prefilter ", static_cast<int>(p.prefilter), '/', p.prefilter_size, '/', p.prefilter_cap,
      ", texture ", p.texture, ", uniqueness ", p.uniqueness, ", left-right ", p.left_right_check,
      ", speckles ", p.speckle_size, '/', p.speckle_range, ", valid ", p.valid_region(size));
}

}  // namespace bifovea::test
