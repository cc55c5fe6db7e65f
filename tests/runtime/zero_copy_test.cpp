// Pixels reach a device by an upload, by a mapping that the host fills, or by a loan. The first two
// are counted, so a call that has neither has read the frame where it lay.
#include <bifovea/cutout.hpp>
#include <bifovea/depth.hpp>
#include <bifovea/imaging.hpp>
#include <bifovea/internal/activity.hpp>
#include <bifovea/internal/host_input.hpp>
#include <bifovea/internal/host_operation.hpp>
#include <bifovea/io.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/reference/semi_global.hpp>
#include <bifovea/remap.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/stereo_pipeline.hpp>

#include "tests/graphcut/networks.hpp"
#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/random_images.hpp"

#include "tests/support/wall_scene.hpp"

namespace bifovea::test {
namespace {

constexpr Size lent_size{256, 192};
constexpr std::size_t pixels = std::size_t{lent_size.width} * lent_size.height;

/// What a call must move, in bytes.
struct Bytes {
  std::size_t frames;
  std::size_t results;
};

/// The first call may upload tables, so the second is watched. Counts and lists of objects also
/// come back, but they are smaller than a grey frame.
void check_traffic(const Queue& queue, const char* name, Bytes bytes,
                   const std::function<void()>& call) {
  BOOST_TEST_INFO_SCOPE(name);
  call();
  const detail::ActivityWatch watch(queue.device());
  call();
  const detail::Activity seen = watch.activity();
  BOOST_TEST(seen.launches > 0U);
  BOOST_TEST(seen.uploads.bytes == (queue.device().info().unified_memory ? 0 : bytes.frames));
  BOOST_TEST(seen.copies.bytes == 0U);
  BOOST_TEST(seen.maps.bytes + seen.downloads.bytes >= bytes.results);
  BOOST_TEST(seen.maps.bytes + seen.downloads.bytes < bytes.results + pixels);
}

struct Frames {
  HostImage<std::uint8_t> grey = patchy_photo(lent_size, 1);
  HostImage<std::uint8_t> other = patchy_photo(lent_size, 2);
  HostImage<Rgb> colour = noise<Rgb>(lent_size, 3);
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(runtime_zero_copy, Frames)

BOOST_AUTO_TEST_CASE(a_loan_shows_any_view) {
  on_every_device([&](Queue& queue) {
    for (const Rect rect : {Rect{0, 0, 256, 192}, {1, 17, 33, 50}, {255, 191, 1, 1}}) {
      const HostView<const Rgb> view = colour.view().view(rect);
      BOOST_TEST(detail::lend_in_place(queue.device(), view).has_value() ==
                 queue.device().info().unified_memory);
      const HostImage<Rgb> copy(view);
      const GreyConverter converter(queue.device());
      const Image<Rgb> uploaded(queue.device(), rect.size());
      const Image<std::uint8_t> expected(queue.device(), rect.size());
      queue.upload(copy, uploaded);
      converter.run(queue, uploaded, expected);
      BOOST_TEST(same_pixels(converter.run(queue, view), queue.download(expected)));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_loan_waits_even_for_a_call_that_throws_and_cannot_be_recorded) {
  on_every_device([&](Queue& queue) {
    const auto lend = [&] { return detail::lend(queue, std::as_const(grey).view()); };
    const detail::ActivityWatch watch(queue.device());
    const auto fail = [&] {
      const auto lent = lend();
      throw Cancelled("cancelled");
    };
    BOOST_CHECK_THROW(fail(), Cancelled);
    BOOST_TEST(watch.activity().waits == 1U);
    BOOST_TEST(fails_with<ParameterError>([&] { std::ignore = queue.record([&] { lend(); }); },
                                          {"while recording"}));
  });
}

BOOST_AUTO_TEST_CASE(stereo) {
  on_every_device([&](Queue& queue) {
    const Device& device = queue.device();
    BlockMatcher blocks(device, lent_size, {});
    check_traffic(queue, "bm", {2 * pixels, 2 * pixels}, [&] { blocks.run(queue, grey, other); });
    SemiGlobalMatcher paths(device, lent_size);
    check_traffic(queue, "sgm", {2 * pixels, 2 * pixels}, [&] { paths.run(queue, grey, other); });
    TileMatcher tiles(device, lent_size, {});
    check_traffic(queue, "tiles", {2 * pixels, 0}, [&] { tiles.run(queue, grey, other); });

    const StereoRig rig = WallScene(lent_size).rig(0);
    StereoPipeline pipeline(device, {lent_size, 1}, {lent_size, 1}, {.fill = true, .rig = rig});
    const Image<std::int16_t> disparity(device, lent_size);
    check_traffic(queue, "raw pair", {2 * pixels, 0},
                  [&] { pipeline.run(queue, HostFrame(grey), HostFrame(other), disparity); });
    const HostImage<std::int16_t> on_host = queue.download(disparity);
    const DepthConverter converter(device, rig.geometry(), pipeline.invalid());
    check_traffic(queue, "depth", {2 * pixels, 4 * pixels}, [&] { converter.run(queue, on_host); });
  });
}

BOOST_AUTO_TEST_CASE(motion) {
  on_every_device([&](Queue& queue) {
    const Device& device = queue.device();
    BackgroundModel model(device, {lent_size}, Mog2Parameters{});
    check_traffic(queue, "model", {3 * pixels, pixels}, [&] { model.run(queue, colour); });
    MotionDetector detector(device, {lent_size});
    check_traffic(queue, "detector", {3 * pixels, 0}, [&] { detector.run(queue, colour); });

    const PinnedImage<Rgb> pinned(device, lent_size);
    for (int y = 0; y < lent_size.height; ++y)
      std::copy_n(&colour(0, y), lent_size.width, pinned.view().row(y));
    for (const bool masks : {false, true}) {
      MotionStream stream(device, {lent_size}, {}, {masks, masks});
      check_traffic(queue, "stream", {6 * pixels, masks ? 4 * pixels : 0}, [&] {
        stream.submit(pinned);
        stream.submit(colour);
        stream.collect();
        stream.collect();
      });
    }
  });
}

BOOST_AUTO_TEST_CASE(faces_saliency_and_cut_outs) {
  on_every_device([&](Queue& queue) {
    const Device& device = queue.device();
    constexpr std::size_t candidate_bytes = 96 << 10;  // The head of the list, whatever the photo.
    for (const Cascade& cascade : {faces::make_cascade(block_cascade()), built_in_cascade()}) {
      FaceDetector detector(device, cascade);
      check_traffic(queue, "faces", {3 * pixels, candidate_bytes},
                    [&] { detector.run(queue, colour); });
    }
    Saliency saliency(device, lent_size);
    check_traffic(queue, "saliency", {3 * pixels, pixels}, [&] { saliency.run(queue, colour); });
    Cutout cutout(device, lent_size, {.iterations = 1});
    check_traffic(queue, "cut-out", {3 * pixels, pixels}, [&] {
      cutout.run(queue, colour, {Rect{90, 70, 40, 40}});
    });
  });
}

BOOST_AUTO_TEST_CASE(labels_and_primitives) {
  on_every_device([&](Queue& queue) {
    const Device& device = queue.device();
    Labeler labeler(device, lent_size);
    check_traffic(queue, "labels", {pixels, 4 * pixels}, [&] { labeler.run(queue, grey); });
    MedianFilter median(device, lent_size);
    check_traffic(queue, "filter", {pixels, pixels}, [&] { median.run(queue, grey); });
    const GreyConverter converter(device);
    check_traffic(queue, "grey", {3 * pixels, pixels}, [&] { converter.run(queue, colour); });
    const Resizer resizer(device, lent_size, {128, 96});
    check_traffic(queue, "resize", {pixels, pixels / 4}, [&] { resizer.run(queue, grey); });
    Integrator integrator(device, lent_size);
    check_traffic(queue, "integrals", {pixels, 16 * integrator.table_size().area()},
                  [&] { integrator.run(queue, grey); });
  });
}

BOOST_AUTO_TEST_CASE(filling_leaves_the_callers_disparities_alone) {
  constexpr std::int16_t invalid = -16;
  HostImage<std::int16_t> holed(lent_size);
  std::ranges::transform(grey.pixels(), other.pixels(), holed.data(), [](int value, int hole) {
    return static_cast<std::int16_t>(hole > 128 ? invalid : value);
  });
  const HostImage<std::int16_t> before = holed;
  const HostImage<std::int16_t> expected = reference::fill_disparities(holed, invalid);
  BOOST_TEST_REQUIRE(!same_pixels(expected, before));
  on_every_device([&](Queue& queue) {
    DisparityFiller filler(queue.device(), lent_size, invalid);
    check_traffic(queue, "fill", {2 * pixels, 2 * pixels},
                  [&] { BOOST_TEST(same_pixels(filler.run(queue, holed), expected)); });
    BOOST_TEST(same_pixels(holed, before));

    // With its pages taken, the input is copied.
    const auto taken = detail::lend_in_place(queue.device(), std::as_const(holed).view());
    BOOST_TEST(same_pixels(filler.run(queue, holed), expected));

    detail::HostOperation operation(queue.device(), "fill_disparity", {HostArray(holed).shape()},
                                    {});
    const std::vector inputs{HostArray(holed)};
    check_traffic(queue, "operation", {2 * pixels, 2 * pixels},
                  [&] { operation.run(queue, inputs); });
  });
}

BOOST_AUTO_TEST_CASE(remapping) {
  HostImage<MapPoint> wider({lent_size.width + 1, lent_size.height});
  const HostView<MapPoint> mirror = wider.view().view({1, 0, lent_size.width, lent_size.height});
  HostImage<Rgb> expected(lent_size);
  for (int y = 0; y < lent_size.height; ++y) {
    for (int x = 0; x < lent_size.width; ++x) {
      const int opposite = lent_size.width - 1 - x;
      mirror(x, y) = {static_cast<float>(opposite), static_cast<float>(y)};
      expected(x, y) = colour(opposite, y);
    }
  }
  on_every_device([&](Queue& queue) {
    const Remapper remapper(queue.device(), {lent_size});
    check_traffic(queue, "remap", {11 * pixels, 3 * pixels},
                  [&] { BOOST_TEST(same_pixels(remapper.run(queue, colour, mirror), expected)); });
  });
}

BOOST_AUTO_TEST_CASE(graph_cuts) {
  // The planes are parts of one array, so they share pages.
  HostImage<std::int32_t> stack({lent_size.width, 3 * lent_size.height});
  std::ranges::copy(other.pixels(), std::ranges::copy(grey.pixels(), stack.data()).out);
  std::fill_n(stack.data() + 2 * pixels, pixels, 3);
  const auto plane = [&](int i) -> HostView<const std::int32_t> {
    return stack.view().view({0, i * lent_size.height, lent_size.width, lent_size.height});
  };
  on_every_device([&](Queue& queue) {
    GraphCut solver(queue.device(), lent_size);
    HostImage<std::uint8_t> labels(lent_size);
    check_traffic(queue, "graph", {12 * pixels, pixels}, [&] {
      solver.solve(queue, HostGridGraph{plane(0), plane(1), plane(2), plane(2)}, labels);
    });
    check_traffic(queue, "mrf", {12 * pixels, pixels}, [&] {
      solver.minimise(queue, HostMrf{plane(0), plane(1), plane(2), plane(2)}, labels);
    });
  });
}

BOOST_AUTO_TEST_CASE(a_graph_cut_gives_the_pages_back_and_resumes_without_them) {
  constexpr Size size{70, 50};
  on_every_device([&](Queue& queue) {
    const auto is_given_back = [&](const Network& network) {
      return std::ranges::all_of(network.planes, [&](const auto& plane) {
        return detail::lend_in_place(queue.device(), plane.view()).has_value() ==
               queue.device().info().unified_memory;
      });
    };
    GraphCut solver(queue.device(), size, {8});
    HostImage<std::uint8_t> labels(size);
    Random random(5);
    for (int round = 0; round < 3; ++round) {
      Network network = random_network(size, 8, random);
      const auto solve = [&] {
        return solver.solve(queue, host_graph(network), labels, {.resume = true}).flow;
      };
      const reference::MinimumCut expected = reference::max_flow(network);
      BOOST_TEST(solve() == expected.flow);
      BOOST_TEST(same_pixels(labels, expected.labels));
      BOOST_TEST(is_given_back(network));
      {
        // With its pages taken, one plane is uploaded.
        const auto taken =
            detail::lend_in_place(queue.device(), std::as_const(network).planes[3].view());
        BOOST_TEST(solve() == expected.flow);
      }
      network.planes[1](5, 7) = -3;
      BOOST_TEST(fails_with<ParameterError>(solve, {"sink holds -3 at pixel (5, 7)"}));
      BOOST_TEST(is_given_back(network));
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
