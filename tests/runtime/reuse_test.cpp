// An algorithm's object in a recording, and on two queues.
#include <bifovea/labeling.hpp>
#include <bifovea/motion.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/smoothing.hpp>
#include <bifovea/stereo.hpp>
#include <future>

#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

using Grey = HostImage<std::uint8_t>;

Grey dots(int count) {
  Grey mask({128, 128});
  for (int i = 0; i < count; ++i) mask(i % 64 * 2, i / 64 * 2) = 255;
  return mask;
}

/// `run` turns an image into another. Two queues must get what each would get alone.
template <class Output, class Run>
void check_two_queues(Queue& first, Size size, bool on_threads, const Run& run) {
  Queue second(first.device());
  struct Job {
    Queue& queue;
    Image<std::uint8_t> input;
    std::vector<Image<Output>> outputs = {};
  };
  std::array jobs{Job{first, {first.device(), size}}, Job{second, {first.device(), size}}};
  constexpr int rounds = 12;
  std::vector<HostImage<Output>> alone;
  for (Job& job : jobs) {
    job.queue.upload(patchy_photo(size, alone.size()), job.input);
    for (int i = 0; i < rounds; ++i) job.outputs.emplace_back(first.device(), size);
    run(job.queue, job.input, job.outputs[0]);
    alone.push_back(job.queue.download(job.outputs[0]));
  }
  const auto run_all = [&](Job& job) {
    for (const auto& output : job.outputs) run(job.queue, job.input, output);
  };
  auto other = std::async(on_threads ? std::launch::async : std::launch::deferred, run_all,
                          std::ref(jobs[1]));
  run_all(jobs[0]);
  other.get();
  for (const int i : {0, 1}) {
    for (const auto& output : jobs[i].outputs)
      BOOST_TEST(same_pixels(jobs[i].queue.download(output), alone[i]));
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(runtime_reuse)

BOOST_AUTO_TEST_CASE(a_recorded_labeler_counts_each_mask) {
  on_every_device([](Queue& queue) {
    Labeler labeler(queue.device(), {128, 128});
    const Image<std::uint8_t> mask(queue.device(), {128, 128});
    const Recording recording = queue.record([&] { labeler.run(queue, mask); });
    BOOST_TEST(
        fails_with<ParameterError>([&] { labeler.components(queue); }, {"before the first"}));
    for (const int count : {3, 7, 4096, 5, 0, 4000, 300}) {
      queue.upload(dots(count), mask);
      count == 4000 ? labeler.run(queue, mask) : queue.replay(recording);
      const std::vector<Component> parts = labeler.components(queue);
      BOOST_TEST_REQUIRE(std::ssize(parts) == count);
      if (count > 0) BOOST_TEST(parts.back().box.x == (count - 1) % 64 * 2);
    }
  });
}

BOOST_AUTO_TEST_CASE(recorded_saliency_has_fixations_only_once_it_has_run) {
  on_every_device([](Queue& queue) {
    const Grey photo = patchy_photo({96, 64}, 1);
    Saliency saliency(queue.device(), photo.size());
    const Image<std::uint8_t> input(queue.device(), photo.size());
    const Image<std::uint8_t> map(queue.device(), photo.size());
    queue.upload(photo, input);
    const Recording recording = queue.record([&] { saliency.run(queue, input, map); });
    BOOST_TEST(
        fails_with<ParameterError>([&] { saliency.fixations(queue, 1); }, {"before the first"}));
    queue.replay(recording);
    BOOST_TEST(saliency.fixations(queue, 1).size() == 1U);
  });
}

BOOST_AUTO_TEST_CASE(one_object_serves_two_queues) {
  on_every_device([](Queue& queue) {
    const Size size{640, 480};
    const SeparableFilter blur(queue.device(), size, gaussian_taps(3), gaussian_taps(3));
    for (const bool on_threads : {false, true}) {
      check_two_queues<std::uint8_t>(
          queue, size, on_threads,
          [&](Queue& on, const auto& input, const auto& output) { blur.run(on, input, output); });
    }
    Morphology opening(queue.device(), size, Morphology::open);
    check_two_queues<std::uint8_t>(queue, size, false,
                                   [&](Queue& on, const auto& input, const auto& output) {
                                     on.replay(on.record([&] { opening.run(on, input, output); }));
                                   });
    BlockMatcher matcher(queue.device(), {256, 67});
    check_two_queues<std::int16_t>(queue, {256, 67}, false,
                                   [&](Queue& on, const auto& input, const auto& output) {
                                     matcher.run(on, input, input, output);
                                   });
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
