#include <bifovea/drawing.hpp>
#include <bifovea/io.hpp>

#include <bifovea/bench/stereo_workloads.hpp>
#include "host/diagnostics/bench/files.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

/// The disparity whose preview colour is nearest.
int disparity_of(const int* rgb, int disparities) {
  std::vector<int> distances;
  for (int d = 0; d < disparities; ++d) {
    const Rgb colour =
        disparity_preview(HostImage<float>({1, 1}, static_cast<float>(d)), 0, disparities)(0, 0);
    distances.push_back(std::abs(colour.red - rgb[0]) + std::abs(colour.green - rgb[1]) +
                        std::abs(colour.blue - rgb[2]));
  }
  return static_cast<int>(std::min_element(distances.begin(), distances.end()) - distances.begin());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stereo_real_pairs, *boost::unit_test::precondition(has_data))

BOOST_AUTO_TEST_CASE(cones_with_every_filter_equals_the_reference) {
  const BlockMatchParameters parameters{
      .block = 11, .left_right_check = 1, .speckle_size = 100, .speckle_range = 32};
  const auto disparities =
      check_block_match(bench::cones.load(diagnostics::data_files_in(data_folder())), parameters);
  BOOST_TEST(count_valid(disparities, parameters) > 100'000);
}

// Too large for the reference. OpenCV's tests show that this result is the right one.
BOOST_AUTO_TEST_CASE(aloe_is_the_same_on_every_device) {
  const StereoPair pair = bench::aloe.load(diagnostics::data_files_in(data_folder()));
  on_every_device([&](Queue& queue) {
    BOOST_TEST(bench::image_checksum(block_match(queue, pair, {.disparities = 256, .block = 11})) ==
               "ca44be5a092117d9");
  });
}

// The published picture reads past the ends of rows, so only its first 29 columns are comparable.
BOOST_AUTO_TEST_CASE(cones_tiles_agree_with_the_published_picture) {
  const auto tiles =
      check_tile_match(bench::cones.load(diagnostics::data_files_in(data_folder())), {});
  const Picture published = read_picture(data_folder() / "stereo/cones/published-tiles.png");
  BOOST_TEST_REQUIRE(published.size == tiles.size());
  const std::vector<int> samples = samples_of(published);
  int close = 0;
  for (int y = 0; y < tiles.size().height; ++y) {
    for (int x = 0; x < 29; ++x) {
      const int first = (y * tiles.size().width + x) * published.channels;
      close +=
          static_cast<int>(std::abs(disparity_of(&samples[first], 450 / 4) - tiles(x, y)) <= 1);
    }
  }
  BOOST_TEST_MESSAGE("within one disparity: " << close << " of " << 29 * tiles.size().height);
  BOOST_TEST(close >= 0.93 * 29 * tiles.size().height);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
