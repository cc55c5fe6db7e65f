// Each stage of block matching alone, against its reference.
#include <bifovea/reference/stereo.hpp>

#include "algorithms/stereo/left_right_check.hpp"
#include "algorithms/stereo/match_stage.hpp"
#include "algorithms/stereo/prefilter_stage.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

using reference::Grey;
using stereo::PlaneLayout;

/// The planes that the reference's prefilter gives.
Grey expected_planes(const StereoPair& pair, const PlaneLayout& layout,
                     const BlockMatchParameters& parameters) {
  const Grey left = reference::prefilter(pair.left, parameters);
  const Grey right = reference::prefilter(pair.right, parameters);
  Grey planes({4 * layout.row_words(), layout.size.height + 1},
              static_cast<std::uint8_t>(parameters.prefilter_cap));
  for (int y = 0; y < layout.size.height; ++y) {
    for (int column = 0; column < planes.size().width; ++column) {
      const int into_right = column - 4 * layout.left_words;
      const int x = into_right < 0 ? layout.left_x + column : layout.right_x + into_right;
      planes(column, y) =
          (into_right < 0 ? left : right)(std::clamp(x, 0, layout.size.width - 1), y);
    }
  }
  return planes;
}

Image<std::uint8_t> as_bytes(const Buffer<std::uint32_t>& planes, const PlaneLayout& layout) {
  const std::size_t pitch = sizeof(std::uint32_t) * layout.row_words();
  return Image<std::uint8_t>({planes.region().allocation, 0, pitch, pitch,
                              static_cast<std::size_t>(layout.size.height) + 1});
}

template <class Pixel>
HostImage<Pixel> part(const HostImage<Pixel>& image, Rect rect) {
  return HostImage<Pixel>(image.view().view(rect));
}

void check_prefilter(Queue& queue, Size size, const BlockMatchParameters& parameters) {
  const StereoPair pair = patchwork(size, 0, 8, 1);
  const PlaneLayout layout(size, parameters);
  const Buffer<std::uint32_t> planes(queue.device(), layout.words());
  const GuardedImage left(queue, pair.left);
  const GuardedImage right(queue, pair.right);
  const GuardedImage disparity(queue, HostImage<std::int16_t>(size, 77));
  stereo::PrefilterStage(queue.device(), layout, parameters)
      .run(queue, left.image(), right.image(), planes, disparity.image());
  BOOST_TEST(same_pixels(queue.download(as_bytes(planes, layout)),
                         expected_planes(pair, layout, parameters)));

  HostImage<std::int16_t> expected(size, parameters.invalid());
  for (int y = layout.matched.y; y < layout.matched.bottom(); ++y) {
    std::fill_n(&expected(layout.matched.x, y), layout.matched.width, 77);
  }
  BOOST_TEST(same_pixels(disparity.read(queue), expected));
}

void check_match(Queue& queue, const StereoPair& pair, const BlockMatchParameters& parameters,
                 const std::optional<tuning::MatchShape>& shape) {
  const PlaneLayout layout(pair.left.size(), parameters);
  const Buffer<std::uint32_t> planes(queue.device(), layout.words());
  queue.upload(expected_planes(pair, layout, parameters), as_bytes(planes, layout));
  const GuardedImage<std::int16_t> disparity(queue, layout.size);
  const GuardedImage<std::uint32_t> costs(queue, layout.size);
  stereo::MatchStage(queue.device(), layout, parameters, shape)
      .run(queue, planes, disparity.image(), costs.image());

  const auto expected = reference::match(reference::prefilter(pair.left, parameters),
                                         reference::prefilter(pair.right, parameters), parameters);
  const Rect matched = layout.matched;
  BOOST_TEST(
      same_pixels(part(disparity.read(queue), matched), part(expected.disparities, matched)));
  BOOST_TEST(same_pixels(part(costs.read(queue), matched), part(expected.costs, matched)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stereo_stages)

BOOST_AUTO_TEST_CASE(both_prefilters) {
  on_every_device([](Queue& queue) {
    for (const Size size : {Size{1, 1}, {2, 2}, {3, 7}, {37, 16}, {61, 27}}) {
      BlockMatchParameters parameters{.disparities = 8, .min_disparity = -3, .block = 5};
      for (const auto& [cap, window] : {std::pair{1, 5}, {31, 9}, {63, 21}, {63, 91}}) {
        parameters.prefilter_cap = cap;
        parameters.prefilter_size = window;
        for (const Prefilter prefilter : {Prefilter::x_sobel, Prefilter::normalized}) {
          parameters.prefilter = prefilter;
          BOOST_TEST_CONTEXT(describe(size, parameters)) {
            check_prefilter(queue, size, parameters);
          }
        }
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(matching_in_the_shapes_of_other_devices) {
  const BlockMatchParameters parameters{
      .disparities = 61, .min_disparity = -7, .block = 7, .left_right_check = 0};
  const StereoPair pair = patchwork({141, 23}, -7, 61, 2);
  on_every_device([&](Queue& queue) {
    check_match(queue, pair, parameters, std::nullopt);
    const tuning::Variant nvidia = *tuning::variants::block_match.nvidia;
    check_match(queue, pair, parameters, tuning::MatchShape{16, 8, 8, 4, 5, nvidia});
    check_match(queue, pair, parameters, tuning::MatchShape{8, 2, 32, 2, 1, nvidia});
    if (queue.device().info().backend == "cuda") return;
    check_match(queue, pair, parameters, tuning::MatchShape{6, 4, 16, 3, 5});
    check_match(queue, pair, parameters, tuning::MatchShape{30, 2, 32, 1, 1});
  });
}

BOOST_AUTO_TEST_CASE(left_right_check) {
  const Size size{301, 9};
  BlockMatchParameters parameters{.disparities = 12, .min_disparity = -4, .block = 5};
  const Rect voters{8, 0, size.width - 12, size.height};
  Random random(3);
  reference::Matches matches{reference::Disparities(size, parameters.invalid()),
                             reference::Costs(size)};
  for (int y = 0; y < size.height; ++y) {
    for (int x = voters.x; x < voters.right(); ++x) {
      if (random.one_in(5)) continue;
      matches.disparities(x, y) = static_cast<std::int16_t>(random.between(-4 * 16, 7 * 16));
      matches.costs(x, y) = 8'000'000 + random.between(0, 3);  // The largest costs, and many ties.
    }
  }
  for (const int tolerance : {0, 2, std::numeric_limits<int>::max()}) {
    parameters.left_right_check = tolerance;
    reference::Matches expected = matches;
    reference::check_left_right(expected, parameters);
    BOOST_TEST((expected.disparities == matches.disparities) == (tolerance > 2));
    on_every_device([&](Queue& queue) {
      const GuardedImage disparity(queue, matches.disparities);
      const GuardedImage costs(queue, matches.costs);
      stereo::LeftRightCheck(queue.device(), size, voters, voters, tolerance, parameters.invalid())
          .run(queue, disparity.image(), costs.image());
      BOOST_TEST(same_pixels(disparity.read(queue), expected.disparities));
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
