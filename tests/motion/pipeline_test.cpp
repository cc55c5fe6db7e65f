#include <bifovea/motion.hpp>
#include <deque>

#include "tests/support/mask_checks.hpp"
#include "tests/support/model_checks.hpp"

namespace bifovea::test {
namespace {

constexpr FrameFormat busy_format{{141, 67}};
constexpr int busy_frames = 12;

template <class Parameters>
std::vector<MotionResult> references_results(const Parameters& model, const CleanUp& clean_up,
                                             int min_area) {
  const auto reference = reference::make_model(busy_format, model);
  std::vector<MotionResult> results;
  for (int number = 0; number < busy_frames; ++number) {
    const auto raw = reference->run(busy_frame(busy_format, number));
    const auto mask = reference::clean(raw, clean_up, 255);
    results.push_back({reference::label(mask, {8, min_area}).components, mask, raw});
  }
  BOOST_TEST(!results.back().objects.empty());
  return results;
}

void check_result(const MotionResult& actual, const MotionResult& expected) {
  BOOST_TEST((actual.objects == expected.objects));
  BOOST_TEST(same_pixels(*actual.mask, *expected.mask));
  BOOST_TEST(same_pixels(*actual.raw_mask, *expected.raw_mask));
}

void check_detector(Queue& queue, const MotionParameters& parameters,
                    const std::vector<MotionResult>& expected) {
  MotionDetector detector(queue.device(), busy_format, parameters);
  const Image<std::uint8_t> mask(queue.device(), busy_format.size);
  for (int number = 0; number < busy_frames; ++number) {
    const auto objects =
        detector.run(queue, image_of<Rgb>(busy_frame(busy_format, number), busy_format.size));
    detector.draw_mask(queue, mask);
    check_result({objects, queue.download(mask), queue.download(detector.raw_mask())},
                 expected[number]);
  }
}

void check_stream(const Device& device, const MotionParameters& parameters,
                  const std::vector<MotionResult>& expected) {
  std::deque<HostImage<Rgb>> unpinned;
  MotionStream stream(device, busy_format, parameters, {true, true});
  auto next = expected.begin();
  for (int number = 0; number < busy_frames; ++number) {
    const PinnedImage<Rgb> pinned(device, busy_format.size);
    const auto frame = image_of<Rgb>(busy_frame(busy_format, number), busy_format.size);
    for (int y = 0; y < busy_format.size.height; ++y)
      std::copy_n(&frame(0, y), busy_format.size.width, pinned.view().row(y));
    if (stream.pending() == MotionStream::depth) {
      BOOST_TEST(fails_with<ParameterError>([&] { stream.submit(pinned); }, {"pending"}));
      check_result(stream.collect(), *next++);
    }
    if (number % 2 == 0) {
      stream.submit(pinned);
    } else {
      stream.submit(unpinned.emplace_back(frame));
    }
  }
  while (next != expected.end()) check_result(stream.collect(), *next++);
  BOOST_TEST(fails_with<ParameterError>([&] { stream.collect(); }, {"no frame"}));
}

/// The left third is ignored.
template <class Pixel>
void check_observations(FrameFormat frames_format, int count) {
  const Size pixels = frames_format.size;
  reference::Grey ignore(pixels);
  for (int y = 0; y < pixels.height; ++y) std::fill_n(&ignore(0, y), pixels.width / 3, 1);
  on_every_device([&](Queue& queue) {
    const Mog2Parameters model{.shadows = false};
    MotionDetector detector(queue.device(), frames_format, {model, CleanUp{}, 1, ignore});
    for (int number = 0; number < count; ++number) {
      const Samples frame = busy_frame(frames_format, number);
      const auto [objects, foreground] = detector.observe(queue, image_of<Pixel>(frame, pixels));
      reference::Grey mask = queue.download(detector.raw_mask());
      for (int y = 0; y < pixels.height; ++y) std::fill_n(&mask(0, y), pixels.width / 3, 0);
      BOOST_TEST((objects == reference::label(mask, {}).components));
      const auto expected = reference::foreground(frames_format, frame, mask);
      const HostImage<Foreground::Cell> cells(foreground.cells);
      BOOST_TEST(std::ranges::equal(std::as_bytes(std::span(cells.pixels())),
                                    std::as_bytes(std::span(expected.pixels()))));
    }
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(motion_pipeline)

BOOST_AUTO_TEST_CASE(observations_equal_the_reference_and_leave_out_what_is_ignored) {
  check_observations<Rgb>(busy_format, 6);
  check_observations<Rgb>({{701, 403}}, 3);
  check_observations<std::uint16_t>({{401, 150}, 1, 12}, 3);
}

BOOST_AUTO_TEST_CASE(detector_and_stream_equal_the_references_in_a_row) {
  const CleanUp::Step dilate{CleanUp::dilate, 3};
  const CleanUp filled{{{CleanUp::median, 3}}, true};
  const std::vector<std::pair<MotionParameters, std::vector<MotionResult>>> cases{
      {{Mog2Parameters{}},
       references_results(Mog2Parameters{},
                          {{{CleanUp::erode, 3}, {CleanUp::median, 3}, dilate, dilate}}, 1)},
      {{AdaptiveParameters{}, filled, 30}, references_results(AdaptiveParameters{}, filled, 30)}};
  on_every_device([&](Queue& queue) {
    for (const auto& [parameters, expected] : cases) {
      check_detector(queue, parameters, expected);
      check_stream(queue.device(), parameters, expected);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_stream_drops_no_object_of_a_frame_full_of_specks) {
  const Size size{200, 100};
  on_every_device([&](Queue& queue) {
    MotionStream stream(queue.device(), {size, 1}, {Mog2Parameters{.shadows = false}, CleanUp{}});
    for (const int step : {size.width, 2, 4}) {
      const PinnedImage<std::uint8_t> frame(queue.device(), size);
      for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
          frame.view()(x, y) = x % step + y % step == 0 ? 50 * step : 10;
      }
      stream.submit(frame);
    }
    BOOST_TEST(stream.collect().objects.size() == 1);  // All of a first frame is new.
    BOOST_TEST(stream.collect().objects.size() == 5000);
    BOOST_TEST(stream.collect().objects.size() == 1250);
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tiny_motion)

BOOST_AUTO_TEST_CASE(models) {
  check_model<Rgb>({{33, 9}}, AdaptiveParameters{}, 2);
  with_cpu_kernels_too([&] { check_model<Rgb>({{33, 9}}, Mog2Parameters{}, 4); });
  check_model<Rgb>({{33, 9}}, GmmParameters{}, 4);
  check_model<std::uint16_t>({{33, 9}, 1, 16}, AdaptiveParameters{}, 1);
  check_observations<Rgb>({{33, 9}}, 2);
}

BOOST_AUTO_TEST_CASE(labels_and_filters) {
  const auto mask = random_mask({270, 35}, 45, 1, 1);
  check_labels(mask, {8, 3}, 0);
  check_labels(random_mask({256, 513}, 2, 8, 1), {8, 1},
               0);  // More than one chunk, even on an iGPU.
  check_clean_up(mask, {{{CleanUp::median, 3}, {CleanUp::erode, 2}, {CleanUp::dilate, 3}}, true});
  const auto grey = noise({21, 7}, 2);
  check_filter(grey, reference::median(grey, 3),
               [&](const Device& device) { return MedianFilter(device, grey.size()); });
  check_filter(
      grey, reference::morphology(grey, Morphology::open, Element({3, 3}, 1)),
      [&](const Device& device) { return Morphology(device, grey.size(), Morphology::open); });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
