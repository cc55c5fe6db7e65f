// Inputs on which other libraries fail, and the promises of the interface.
#include <bifovea/reference/stereo.hpp>

#include "runtime/device_state.hpp"
#include "runtime/opencl/dialect.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/mock_device.hpp"
#include "tests/support/random_images.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

constexpr BlockMatchParameters small_search{.disparities = 16, .block = 5};

/// Exactly `region` is valid, and within half a pixel of `disparity`.
void check_found(Size size, int disparity, const BlockMatchParameters& parameters, Rect region) {
  const auto found = check_block_match(shifted_noise(size, disparity), parameters);
  BOOST_TEST(parameters.valid_region(size) == region);
  BOOST_TEST(count_valid(found, parameters) == region.width * region.height);
  const HostImage<std::int16_t> inside(found.view().view(region));
  const auto [least, most] = std::minmax_element(inside.pixels().begin(), inside.pixels().end());
  BOOST_TEST(*least > 16 * disparity - 8);
  BOOST_TEST(*most < 16 * disparity + 8);
}

Device small_gpu(MockDevice::Log& log) {
  const DeviceInfo info = MockDevice::integrated_gpu();
  return detail::make_device(
      std::make_unique<MockDevice>(info, opencl::dialect_for(info, true), log), {},
      detail::DiskCache(std::nullopt));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stereo_cases)

BOOST_AUTO_TEST_CASE(a_shift_of_300) {
  check_found({700, 32}, 300, {.disparities = 320, .block = 11}, {324, 5, 371, 22});
}

BOOST_AUTO_TEST_CASE(negative_and_raised_minimum_disparities) {
  check_found({120, 30}, -8, {.disparities = 16, .min_disparity = -12, .block = 11},
              {8, 5, 100, 20});
  check_found({120, 30}, 40, {.disparities = 16, .min_disparity = 32, .block = 11},
              {52, 5, 63, 20});
}

BOOST_AUTO_TEST_CASE(the_ends_of_the_16_bit_range) {
  check_found({2100, 9}, 2047, {.disparities = 16, .min_disparity = 2032, .block = 5},
              {2049, 2, 49, 5});
  const BlockMatchParameters lowest{.disparities = 16, .min_disparity = -2047, .block = 5};
  BOOST_TEST(check_block_match(shifted_noise({2100, 9}, -2047), lowest)(20, 4) == -2047 * 16);
}

BOOST_AUTO_TEST_CASE(every_pixel_is_written_at_any_size) {
  for (const Size size :
       {Size{131, 67}, {4100, 24}, {1, 1}, {1, 40}, {40, 1}, {20, 5}, {24, 3000}}) {
    check_block_match(patchwork(size, 0, 16, 1), small_search);
  }
}

BOOST_AUTO_TEST_CASE(a_pair_too_narrow_is_all_invalid) {
  const BlockMatchParameters parameters{.left_right_check = 1, .speckle_size = 10};
  BOOST_TEST(parameters.valid_region({80, 60}).empty());
  BOOST_TEST(count_valid(check_block_match(shifted_noise({80, 60}, 3), parameters), parameters) ==
             0);
}

BOOST_AUTO_TEST_CASE(rising_uniqueness_keeps_fewer_pixels_of_noisy_stripes) {
  StereoPair pair{noise({150, 40}, 1), noise({150, 40}, 2)};
  for (HostImage<std::uint8_t>* image : {&pair.left, &pair.right}) {
    for (int y = 0; y < 40; ++y) {
      for (int x = 0; x < 150; ++x) (*image)(x, y) = (*image)(x, y) / 32 + (x % 6 < 3 ? 106 : 100);
    }
  }
  BlockMatchParameters parameters = small_search;
  int before = std::numeric_limits<int>::max();
  for (const int uniqueness : {0, 5, 15, 40, 100}) {
    parameters.uniqueness = uniqueness;
    const int valid = count_valid(check_block_match(pair, parameters), parameters);
    BOOST_TEST(valid < before);
    before = valid;
  }
}

BOOST_AUTO_TEST_CASE(the_largest_disparity_wins_a_tie) {
  const HostImage<std::uint8_t> flat({300, 12}, 50);
  const BlockMatchParameters parameters{
      .disparities = 256, .block = 11, .texture = 0, .uniqueness = 0};
  BOOST_TEST(check_block_match({flat, flat}, parameters)(280, 6) == 255 * 16);
}

BOOST_AUTO_TEST_CASE(a_matcher_carries_nothing_over_and_allocates_nothing) {
  const Size size{97, 41};
  BlockMatchParameters parameters = small_search;
  parameters.left_right_check = 1;
  parameters.speckle_size = 20;
  parameters.speckle_range = 16;
  on_every_device([&](Queue& queue) {
    const Device& device = queue.device();
    BlockMatcher matcher(device, size, parameters);
    const Image<std::uint8_t> left(device, size);
    const Image<std::uint8_t> right(device, size);
    const Image<std::int16_t> disparity(device, size);
    const std::size_t allocated = device.allocated_bytes();
    const Recording recording = queue.record([&] { matcher.run(queue, left, right, disparity); });
    BOOST_TEST(device.allocated_bytes() == allocated);

    for (unsigned frame = 0; frame < 3; ++frame) {
      const StereoPair pair = patchwork(size, 0, 16, frame);
      const auto expected = reference::block_match(pair.left, pair.right, parameters);
      BOOST_TEST(same_pixels(matcher.run(queue, pair.left, pair.right), expected));
      queue.upload(pair.left, left);
      queue.upload(pair.right, right);
      queue.replay(recording);
      BOOST_TEST(same_pixels(queue.download(disparity), expected));
    }
    BOOST_TEST(fails_with<ParameterError>(
        [&] {
          matcher.run(queue, left, right.view({0, 0, 96, 41}), disparity);
        },
        {"right image", "96x41", "97x41"}));
  });
}

BOOST_AUTO_TEST_CASE(memory_does_not_grow_with_the_disparities) {
  MockDevice::Log log;
  const Device device = small_gpu(log);
  const Size size{4000, 3000};
  for (const int disparities : {16, 1024}) {
    const BlockMatcher matcher(device, size, {.disparities = disparities});
    BOOST_TEST(device.allocated_bytes() < 9 * size.area());
  }
  BOOST_TEST(fails_with<DeviceError>(
      [&] {
        BlockMatcher(device, {16384, 16384}, {.speckle_size = 1});
      },
      {"block matching at 16384x16384 needs 269", "1073741824"}));
}

BOOST_AUTO_TEST_CASE(parameters_out_of_range_are_named) {
  const auto refused = [](const BlockMatchParameters& parameters, const std::string& part) {
    return fails_with<ParameterError>(
        [&] {
          std::ignore = parameters.valid_region({99, 99});
        },
        {part});
  };
  BOOST_TEST(refused({.disparities = 0}, "number of disparities"));
  BOOST_TEST(refused({.disparities = 1025}, "1024"));
  BOOST_TEST(refused({.min_disparity = -2048}, "minimum disparity"));
  BOOST_TEST(refused({.min_disparity = 2000}, "2063"));
  BOOST_TEST(refused({.block = 10}, "block size must be odd"));
  BOOST_TEST(refused({.block = 3}, "block size"));
  BOOST_TEST(refused({.prefilter_size = 257}, "prefilter size"));
  BOOST_TEST(refused({.prefilter_cap = 64}, "prefilter cap"));
  BOOST_TEST(refused({.texture = -1}, "texture"));
  BOOST_TEST(refused({.uniqueness = -1}, "uniqueness"));
  BOOST_TEST(refused({.speckle_size = -1}, "speckle size"));
  BOOST_TEST(refused({.speckle_range = -1}, "speckle range"));
  BOOST_TEST(refused({.left_region = Rect{50, 0, 50, 9}}, "left region"));
}

BOOST_AUTO_TEST_CASE(suggested_disparities_follow_the_width) {
  BOOST_TEST(suggested_disparities(1) == 1);
  BOOST_TEST(suggested_disparities(450) == 96);
  BOOST_TEST(suggested_disparities(1282) == 256);
  BOOST_TEST(suggested_disparities(32768) == 1024);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
