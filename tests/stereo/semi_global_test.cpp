#include "runtime/device_state.hpp"
#include "tests/stereo/semi_global_checks.hpp"

namespace bifovea::test {
namespace {

SemiGlobalParameters random_filters(SemiGlobalParameters parameters, Random& random) {
  parameters.min_disparity = random.between(-parameters.disparities, 20);
  parameters.p1 = random.between(0, std::min(parameters.p2, 30));
  parameters.uniqueness = random.one_in(3) ? 0 : random.between(1, 40);
  parameters.sub_pixel = !random.one_in(4);
  parameters.median = random.one_in(2);
  parameters.left_right_check = random.between(-1, 2);
  parameters.speckle_size = random.one_in(3) ? 15 : 0;
  return parameters;
}

int count_valid(const HostImage<std::int16_t>& disparities, std::int16_t invalid) {
  return static_cast<int>(disparities.size().area() -
                          std::ranges::count(disparities.pixels(), invalid));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stereo_sgm)

// Each search makes another layout of a team's words: spare lanes, padding, both widths of sums.
BOOST_AUTO_TEST_CASE(random_sizes_and_settings_equal_the_reference) {
  Random random(7);
  for (const SemiGlobalParameters search : {SemiGlobalParameters{.disparities = 1},
                                            {.disparities = 64},
                                            {.disparities = 75, .paths = 4, .p2 = 111},
                                            {.disparities = 201, .p2 = 56},
                                            {.disparities = 512}}) {
    int valid = 0;
    for (int trial = 0; trial < 5; ++trial) {
      const SemiGlobalParameters parameters = random_filters(search, random);
      const Size size{random.between(1, 150), random.between(1, 40)};
      const int reach = std::min(parameters.disparities, 20);
      const int nearest = std::clamp(0, parameters.min_disparity, parameters.max_disparity());
      valid +=
          count_valid(check_semi_global(patchwork(size, nearest, reach, random.word()), parameters),
                      parameters.invalid());
    }
    BOOST_TEST(valid > 500);
  }
}

BOOST_AUTO_TEST_CASE(the_smallest_and_the_thinnest_images) {
  for (const Size size : {Size{1, 1}, {1, 70}, {70, 1}, {2, 2}, {5, 131}, {131, 67}, {4100, 6}}) {
    check_semi_global(patchwork(size, 0, 64, 3), {.speckle_size = 0});
  }
}

// Only NVIDIA cards do this by default. Down and up share a launch only if the image is narrow.
BOOST_AUTO_TEST_CASE(directions_that_share_a_launch_change_nothing) {
  for (const Size size : {Size{9, 70}, {1500, 5}}) {
    const StereoPair pair = patchwork(size, 0, 4, 5);
    for (const int p2 : {55, 300}) {
      const SemiGlobalParameters parameters{.disparities = 256, .p2 = p2, .speckle_size = 0};
      const auto expected = reference::semi_global_match(pair.left, pair.right, parameters);
      for (const DeviceInfo& info : tested_devices()) {
        Queue queue(Device::open(info.id));
        queue.device().state().tuning.choices = {{"sgm-many.cpu_kernel", 0},
                                                 {"sgm-many.atomic_sums", 1}};
        SemiGlobalMatcher matcher(queue.device(), size, parameters);
        BOOST_TEST(same_pixels(matcher.run(queue, pair.left, pair.right), expected));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(shifts_far_and_negative_are_found) {
  for (const auto& [shift, least] : {std::pair{300, 0}, {-8, -100}, {40, 30}, {-2047, -2047}}) {
    const Size size{std::abs(shift) + 100, 8};
    const auto found =
        check_semi_global(shifted_noise(size, shift), {.disparities = 512, .min_disparity = least});
    BOOST_TEST(count_near(found, shift) > 92 * size.height);
  }
}

BOOST_AUTO_TEST_CASE(large_penalties_work) {
  const StereoPair pair = shifted_noise({160, 30}, 17);
  for (const auto& [p1, p2] : {std::pair{12, 1536}, {4000, 4000}}) {
    const auto found = check_semi_global(pair, {.disparities = 201, .p1 = p1, .p2 = p2});
    BOOST_TEST(count_near(found, 17) > 130 * 30);
  }
}

BOOST_AUTO_TEST_CASE(rising_uniqueness_leaves_fewer_pixels_of_noisy_stripes) {
  Random random(2);
  StereoPair stripes{HostImage<std::uint8_t>({140, 30}), HostImage<std::uint8_t>({140, 30})};
  for (int y = 0; y < 30; ++y) {
    for (int x = 0; x < 140; ++x) {
      stripes.left(x, y) = static_cast<std::uint8_t>(x % 8 * 20 + random.between(0, 30));
      stripes.right(x, y) = static_cast<std::uint8_t>((x + 3) % 8 * 20 + random.between(0, 30));
    }
  }
  int before = 140 * 30 + 1;
  for (const int uniqueness : {0, 10, 40, 150, 1000}) {
    const SemiGlobalParameters parameters{.uniqueness = uniqueness, .speckle_size = 0};
    const int valid = count_valid(check_semi_global(stripes, parameters), parameters.invalid());
    BOOST_TEST(valid < before);
    before = valid;
  }
}

BOOST_AUTO_TEST_CASE(sixteen_bit_input_counts_in_full) {
  const StereoPair pair = patchwork({90, 33}, 0, 30, 4);
  for (const int bits : {12, 16}) {
    check_semi_global(deepened(pair.left, bits - 8, 1), deepened(pair.right, bits - 8, 2),
                      {.bits = bits});
  }
  // All of this pair's texture lies below its top eight bits.
  const StereoPair faint = shifted_noise({90, 33}, 9);
  const auto found = check_semi_global(deepened(faint.left, 0, 1), deepened(faint.right, 0, 2), {});
  BOOST_TEST(count_near(found, 9) > 70 * 33);
}

BOOST_AUTO_TEST_CASE(eight_bits_stretched_to_sixteen_give_the_same_result) {
  const StereoPair pair = patchwork({90, 33}, 0, 30, 4);
  const auto stretched = [](const HostImage<std::uint8_t>& image) {
    HostImage<std::uint16_t> deep(image.size());
    std::ranges::transform(image.pixels(), deep.data(), [](int grey) { return grey * 257; });
    return deep;
  };
  on_every_device([&](Queue& queue) {
    SemiGlobalMatcher matcher(queue.device(), pair.left.size());
    BOOST_TEST(same_pixels(matcher.run(queue, stretched(pair.left), stretched(pair.right)),
                           matcher.run(queue, pair.left, pair.right)));
  });
}

BOOST_AUTO_TEST_CASE(memory_is_at_most_four_bytes_a_pixel_and_disparity) {
  on_every_device([&](Queue& queue) {
    for (const SemiGlobalParameters parameters :
         {SemiGlobalParameters{.disparities = 64}, {.disparities = 201, .p2 = 1536}}) {
      const Size size{640, 200};
      const std::size_t before = queue.device().allocated_bytes();
      const SemiGlobalMatcher matcher(queue.device(), size, parameters);
      BOOST_TEST(queue.device().allocated_bytes() - before <=
                 4U * size.area() * parameters.disparities);
    }
    BOOST_TEST(fails_with<DeviceError>(
        [&] {
          SemiGlobalMatcher(queue.device(), {16384, 16384}, {.disparities = 512});
        },
        {"16384x16384", "512 disparities", "needs 28", "bytes"}));
  });
}

BOOST_AUTO_TEST_CASE(bad_parameters_are_named) {
  for (const auto& [parameters, name] :
       {std::pair{SemiGlobalParameters{.disparities = 513}, "number of disparities"},
        {{.min_disparity = 2000}, "largest disparity"},
        {{.paths = 5}, "4 or 8"},
        {{.p1 = -1}, "P1"},
        {{.p1 = 60}, "P2"},
        {{.p2 = 4001}, "P2"},
        {{.uniqueness = 1001}, "uniqueness"},
        {{.bits = 17}, "bits"}}) {
    BOOST_TEST(fails_with<ParameterError>([&, bad = parameters] { bad.validate(); }, {name}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_sgm)

BOOST_AUTO_TEST_CASE(both_depths_and_the_fill) {
  const StereoPair pair = shifted_noise({19, 5}, 3);
  const SemiGlobalParameters parameters{.disparities = 67, .min_disparity = -2, .speckle_size = 0};
  with_cpu_kernels_too([&] {
    const auto filled = check_fill(check_semi_global(pair, parameters), parameters.invalid());
    BOOST_TEST(count_near(filled, 3) > 80);
  });
  check_semi_global(deepened(pair.left, 8, 1), deepened(pair.right, 8, 2),
                    {.disparities = 7, .paths = 4, .speckle_size = 0});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
