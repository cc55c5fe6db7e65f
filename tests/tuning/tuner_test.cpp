// The tuner's judgement, on made-up times.
#include <bifovea/bench/tuner.hpp>

#include "algorithms/core/variants/knobs.hpp"
#include "runtime/device_state.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/mock_device.hpp"
#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

using tuner::Choices;
using tuner::Entrant;
using tuner::Verdict;

constexpr tuning::Knob shape("toy.shape", 0, 1, 2, 3);
constexpr tuning::Knob detail_of_shape("toy.detail", 0, 1);
constexpr tuning::Knob foreign("other.shape", 0, 1);

Entrant steady(double milliseconds, const std::string& checksum = "same") {
  return {[=] { return checksum; }, [=] { return milliseconds; }};
}

struct TunerRig {
  tuner::Finding tune(const std::function<Entrant(Size)>& build) {
    const auto render = [&](Size size) { return [&, size](Queue&) { return build(size); }; };
    return tuner::tune(queue, {"toy", {64, 64}, {3, 5}, {128, 128}, render},
                       [](const std::string&) {});
  }
  [[nodiscard]] int value_of(const tuning::Knob& knob) const {
    return tuning::chosen(queue.device(), knob, 0);
  }

  MockDevice::Log log;
  Queue queue{detail::make_device(
      std::make_unique<MockDevice>(MockDevice::integrated_gpu(), backend::Dialect{}, log), {},
      detail::DiskCache(std::nullopt))};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tuning_tuner, TunerRig)

BOOST_AUTO_TEST_CASE(only_a_win_beyond_noise_counts) {
  BOOST_TEST(tuner::duel(steady(100), steady(95)).challenger_wins);
  BOOST_TEST(!tuner::duel(steady(100), steady(98)).challenger_wins);

  Random random(1);
  const auto noisy = [&](int least) {
    return Entrant{{}, [&random, least] { return random.between(least, least + 100) * 1.0; }};
  };
  int wins_by_chance = 0;
  for (int i = 0; i < 1000; ++i) {
    wins_by_chance += tuner::duel(noisy(100), noisy(100)).challenger_wins ? 1 : 0;
  }
  BOOST_TEST(wins_by_chance <= 4);
  BOOST_TEST(tuner::duel(noisy(200), noisy(110)).challenger_wins);
}

BOOST_AUTO_TEST_CASE(the_fastest_wins_and_brings_its_own_knobs) {
  const Choices before{{"toy.shape", 3}, {"other.shape", 1}};
  queue.device().state().tuning.choices = before;
  const tuner::Finding finding = tune([&](Size) {
    const int chosen = value_of(shape);
    const double cost = std::array{10, 8, 6, 7}.at(chosen) - value_of(foreign);
    return steady(chosen == 2 ? cost - value_of(detail_of_shape) : cost);
  });
  BOOST_TEST((finding.winners == Choices{{"toy.shape", 2}, {"toy.detail", 1}}));
  BOOST_TEST(finding.attempts.size() == 4);
  BOOST_TEST(finding.default_ms == 10);
  BOOST_TEST(finding.tuned_ms == 5);
  BOOST_TEST((queue.device().state().tuning.choices == before));

  Choices stored{{"toy.old", 1}, {"other.shape", 1}};
  tuner::adopt(finding, stored);
  BOOST_TEST((stored == Choices{{"toy.shape", 2}, {"toy.detail", 1}, {"other.shape", 1}}));
}

BOOST_AUTO_TEST_CASE(a_faster_candidate_that_differs_or_fails_is_reported_and_never_wins) {
  const tuner::Finding finding = tune([&](Size size) {
    const int chosen = value_of(shape);
    if (chosen == 3) throw DeviceError("too many registers");
    const bool wrong = chosen == (size.width == 64 ? 1 : 2);
    return steady(chosen == 0 ? 10 : 1, wrong ? "other" : "same");
  });
  BOOST_TEST(finding.winners.empty());
  BOOST_TEST((finding.attempts.at(0).verdict == Verdict::differs));
  BOOST_TEST((finding.attempts.at(1).verdict == Verdict::differs));
  BOOST_TEST((finding.attempts.at(2).verdict == Verdict::fails));
  BOOST_TEST(finding.attempts.at(2).reason == "too many registers");
}

BOOST_AUTO_TEST_CASE(a_win_that_does_not_repeat_is_dropped) {
  int builds = 0;
  const tuner::Finding finding =
      tune([&](Size) { return steady(value_of(shape) == 1 && ++builds == 1 ? 5 : 10); });
  BOOST_TEST((finding.attempts.at(0).verdict == Verdict::faster));
  BOOST_TEST(finding.winners.empty());
}

BOOST_AUTO_TEST_CASE(a_win_that_is_a_loss_at_another_size_is_dropped) {
  for (const int elsewhere : {10, 11}) {
    const tuner::Finding finding = tune([&](Size size) {
      return steady(value_of(shape) != 1 ? 10 : size.width == 128 ? elsewhere : 5);
    });
    BOOST_TEST(finding.winners.empty() == (elsewhere > 10));
    BOOST_TEST(finding.tuned_ms == (elsewhere > 10 ? 10 : 5));
  }
}

BOOST_AUTO_TEST_CASE(a_subject_that_fails_keeps_its_old_choices) {
  const tuner::Finding finding = tune([](Size) -> Entrant { throw DeviceError("no memory"); });
  BOOST_TEST(finding.failure == "no memory");
  Choices stored{{"toy.shape", 1}};
  tuner::adopt(finding, stored);
  BOOST_TEST(stored.size() == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
