#include <bifovea/bench/tuner.hpp>

#include "runtime/device_state.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/stereo_pairs.hpp"

namespace bifovea::test {
namespace {

/// Runs the subject at a small size only, and times nothing.
tuner::Subject untimed(tuner::Subject subject) {
  subject.size = subject.odd_size;
  subject.render = [render = subject.render](Size size) -> tuner::Builder {
    return [build = render(size)](Queue& queue) {
      return tuner::Entrant{build(queue).checksum, [] { return 1.0; }};
    };
  };
  return subject;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tuning_candidates)

BOOST_AUTO_TEST_CASE(every_value_of_every_knob_gives_the_same_bits) {
  for (const DeviceInfo& info : tested_devices()) {
    Queue queue(Device::open(info.id));
    for (const tuner::Subject& subject : tuner::select_subjects({})) {
      BOOST_TEST_INFO_SCOPE(subject.name << " on " << info.id);
      const tuner::Finding finding = tuner::tune(queue, untimed(subject), [](const auto&) {});
      BOOST_TEST(finding.failure == "");
      BOOST_TEST(!finding.attempts.empty());
      for (const tuner::Attempt& attempt : finding.attempts) {
        BOOST_TEST((attempt.verdict == tuner::Verdict::no_faster),
                   attempt.knob << ' ' << attempt.value << " differs or fails " << attempt.reason);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(choices_are_fitted_to_searches_that_were_never_timed) {
  const StereoPair pair = patchwork({1100, 41}, 0, 600, 1);
  const BlockMatchParameters wide{.disparities = 600, .block = 35, .uniqueness = 0};
  for (const DeviceInfo& info : tested_devices()) {
    Queue queue(Device::open(info.id));
    detail::Choices& choices = queue.device().state().tuning.choices;
    choices.clear();
    const HostImage<std::int16_t> expected = block_match(queue, pair, wide);
    choices = {{"bm-many.words", 1},
               {"bm-many.strip", 32},
               {"bm-many.cpu_strip", 256},
               {"bm-many.native_kernel", 1}};
    BOOST_TEST(same_pixels(block_match(queue, pair, wide), expected));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
