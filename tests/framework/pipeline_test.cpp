#include <bifovea/batch_algorithms.hpp>
#include <bifovea/internal/activity.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/operators.hpp>
#include <bifovea/per_pixel.hpp>
#include <bifovea/pipeline.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using Arrays = Pipeline::Arrays;
constexpr ArrayShape two_frames{{ElementType::u8}, {150, 40}, 2};

DeviceArray step(Queue& queue, const char* text, const DeviceArray& a,
                 ElementType result = ElementType::u8) {
  return PerPixel(text, result).run(queue, {{"a", a}});
}

/// Compares it with its steps run one by one, on several inputs, and returns its launches.
std::size_t check_pipeline(Queue& queue, const Pipeline::Steps& steps) {
  int traces = 0;
  Pipeline pipeline([&](Queue& on, const Arrays& in) { return ++traces, steps(on, in); });
  const DeviceArray all = queue.upload(samples::textured({two_frames.pixel, two_frames.size, 4}));
  std::vector<Arrays> results;
  std::size_t launches = 0;
  for (int first = 0; first < 3; ++first) {
    const detail::ActivityWatch watch(queue.device());
    results.push_back(pipeline.run(queue, {all.slices(first, 2)}));
    launches = watch.activity().launches;
  }
  BOOST_TEST(traces == 1);
  for (int first = 0; first < 3; ++first) {
    const Arrays expected = steps(queue, {all.slices(first, 2)});
    for (std::size_t i = 0; i < expected.size(); ++i)
      BOOST_TEST((queue.download(results[first].at(i)) == queue.download(expected[i])));
  }
  return launches;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pipelines)

BOOST_AUTO_TEST_CASE(neighbouring_steps_become_one_launch_with_the_same_bits) {
  on_every_device([](Queue& queue) {
    BOOST_TEST(1 == check_pipeline(queue, [](Queue& on, const Arrays& in) -> Arrays {
                 const DeviceArray saturated = step(on, "a * 3 - 200", in[0]);
                 const DeviceArray half = step(on, "a / 7.0", saturated, ElementType::f16);
                 return {step(on, "a * 900", half, ElementType::i16), saturated};
               }));
  });
}

BOOST_AUTO_TEST_CASE(a_step_that_needs_neighbours_waits_for_them) {
  on_every_device([](Queue& queue) {
    BOOST_TEST(2 == check_pipeline(queue, [](Queue& on, const Arrays& in) -> Arrays {
                 return {
                     step(on, "a + 1", step(on, "a(1, 0) - a(0, 1)", step(on, "255 - a", in[0])))};
               }));
    BOOST_TEST(2 == check_pipeline(queue, [](Queue& on, const Arrays& in) -> Arrays {
                 return {step(on, "a + 1", step(on, "255 - a", in[0]).view({3, 2, 50, 30}))};
               }));
  });
}

BOOST_AUTO_TEST_CASE(operations_batches_and_inputs_may_be_results) {
  on_every_device([](Queue& queue) {
    BatchLabeler labeler(queue.device());
    check_pipeline(queue, [&](Queue& on, const Arrays& in) -> Arrays {
      const DeviceArray mask = opening(on, step(on, "a > 128 ? 255 : 0", median(on, in[0], 3)));
      const DeviceArray labels(on.device(), two_frames.of(ElementType::i32));
      labeler.label(on, mask, labels);
      return {labels, in[0], step(on, "a / 2", mask).slices(1)};
    });
  });
}

BOOST_AUTO_TEST_CASE(steps_share_scratch_memory) {
  on_every_device([](Queue& queue) {
    const DeviceArray frames = queue.upload(samples::textured(two_frames));
    const std::size_t before = queue.device().allocated_bytes();
    Pipeline pipeline([](Queue& on, Arrays in) {
      for (int i = 0; i < 10; ++i) in[0] = step(on, "a(1, 1)", in[0]);
      return in;
    });
    pipeline.run(queue, {frames});
    BOOST_TEST(queue.device().allocated_bytes() - before ==
               2 * frames.slice_pitch() * two_frames.depth);
  });
}

BOOST_AUTO_TEST_CASE(what_cannot_be_traced_says_why) {
  on_every_device([](Queue& queue) {
    const DeviceArray frames = queue.upload(samples::textured(two_frames));
    Arrays leaked;
    Pipeline pipeline([&](Queue& on, const Arrays& in) {
      leaked = in;
      std::ignore = reduce(on, Reduction::sum, in[0]);
      return in;
    });
    BOOST_TEST(fails_with<ParameterError>([&] { pipeline.run(queue, {frames}); },
                                          {"total", "in a pipeline"}));
    BOOST_TEST(fails_with<ParameterError>([&] { std::ignore = queue.download(leaked[0]); },
                                          {"no pixels"}));
    BOOST_TEST(fails_with<ParameterError>([&] { median(queue, leaked[0]); }, {"no pixels"}));
    Pipeline stale([&](Queue& on, const Arrays&) { return Arrays{median(on, leaked[0])}; });
    BOOST_TEST(fails_with<ParameterError>([&] { stale.run(queue, {frames}); }, {"no pixels"}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
