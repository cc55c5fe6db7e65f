#include <bifovea/internal/checksum.hpp>

#include "tests/support/model_checks.hpp"

namespace bifovea::test {
namespace {

using reference::Grey;

constexpr Size size{141, 45};
const std::set<int> all_verdicts{0, 127, 255};
const std::array<BackgroundParameters, 3> each_model{AdaptiveParameters{}, Mog2Parameters{},
                                                     GmmParameters{}};

HostImage<Rgb> colour_frame(int number) {
  return image_of<Rgb>(busy_frame({size}, number), size);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(motion_models)

BOOST_AUTO_TEST_CASE(mog2_equals_its_reference) {
  BOOST_TEST((check_model<Rgb>({size}, Mog2Parameters{}, 60) == all_verdicts));
  check_model<std::uint8_t>({size, 1}, Mog2Parameters{.history = 9, .complexity_prior = 0.3F}, 60);
  check_model<Rgb16>({size, 3, 10},
                     Mog2Parameters{20, 3, 25, 12, 0.7F, 90, 400, 30, 0.1F, true, 99, 0.6F}, 50);
  check_model<std::uint8_t>({{1, 1}, 1}, Mog2Parameters{.gaussians = 1, .shadows = false}, 30);
  for (const double rate : {0.0, 0.3, 0.97, 1.0})
    check_model<Rgb>({size}, Mog2Parameters{.learning_rate = rate}, 12);
}

BOOST_AUTO_TEST_CASE(gmm_equals_its_reference) {
  BOOST_TEST(check_model<Rgb>({size}, GmmParameters{}, 60).size() == 2);
  check_model<std::uint16_t>({size, 1, 12}, GmmParameters{7, 0.1F, 0.3F, 5, 2}, 60);
}

BOOST_AUTO_TEST_CASE(adaptive_equals_its_reference) {
  BOOST_TEST((check_model<Rgb>({{150, 131}}, AdaptiveParameters{}, 60) == all_verdicts));
  check_model<std::uint16_t>({size, 1, 12}, AdaptiveParameters{5, 9, false}, 50);
  for (const Size small : {Size{1, 1}, {9, 3}}) check_model<Rgb>({small}, AdaptiveParameters{}, 45);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(motion_cases)

BOOST_AUTO_TEST_CASE(a_small_step_after_600_still_frames_is_background) {
  on_every_device([](Queue& queue) {
    BackgroundModel model(queue.device(), {{8, 8}, 1}, Mog2Parameters{});
    for (int frame = 0; frame < 600; ++frame) model.run(queue, Grey({8, 8}, 100));
    BOOST_TEST(same_pixels(model.run(queue, Grey({8, 8}, 105)), Grey({8, 8})));
  });
}

BOOST_AUTO_TEST_CASE(two_models_run_in_turn_each_equal_their_run_alone) {
  on_every_device([](Queue& queue) {
    const Mog2Parameters keen{.background_threshold = 4};
    const Mog2Parameters dull{.background_threshold = 400};
    BackgroundModel first(queue.device(), {size}, keen);
    BackgroundModel second(queue.device(), {size}, dull);
    const auto first_alone = reference::make_model({size}, keen);
    const auto second_alone = reference::make_model({size}, dull);
    for (int number = 0; number < 20; ++number) {
      BOOST_TEST(same_pixels(first.run(queue, colour_frame(number)),
                             first_alone->run(busy_frame({size}, number))));
      BOOST_TEST(same_pixels(second.run(queue, colour_frame(number)),
                             second_alone->run(busy_frame({size}, number))));
    }
  });
}

// To the adaptive model a step of the whole frame is a change of exposure, so it gets a part.
BOOST_AUTO_TEST_CASE(a_step_in_16_bit_frames_is_detected) {
  on_every_device([](Queue& queue) {
    for (const BackgroundParameters& parameters : each_model) {
      BackgroundModel model(queue.device(), {{8, 8}, 1, 16}, parameters);
      HostImage<std::uint16_t> frame({8, 8}, 1000);
      for (int number = 0; number < 30; ++number) model.run(queue, frame);
      const int stepped = parameters.index() == 0 ? 24 : 64;
      std::fill_n(frame.data(), stepped, 5000);
      Grey expected({8, 8});
      std::fill_n(expected.data(), stepped, 255);
      BOOST_TEST_INFO(model_name(parameters));
      BOOST_TEST(same_pixels(model.run(queue, frame), expected));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_resumed_run_equals_an_unbroken_one_on_any_device) {
  for (const BackgroundParameters& parameters : each_model) {
    std::string halfway;
    std::string at_the_end;
    on_every_device([&](Queue& queue) {
      BackgroundModel unbroken(queue.device(), {size}, parameters);
      for (int number = 0; number < 19; ++number) unbroken.run(queue, colour_frame(number));
      if (halfway.empty()) halfway = unbroken.save(queue);
      BackgroundModel resumed(queue.device(), {size}, parameters);
      resumed.load(queue, halfway);
      for (int number = 19; number < 36; ++number) {
        BOOST_TEST(same_pixels(resumed.run(queue, colour_frame(number)),
                               unbroken.run(queue, colour_frame(number))));
      }
      if (at_the_end.empty()) at_the_end = unbroken.save(queue);
      BOOST_TEST((resumed.save(queue) == at_the_end));
    });
  }
}

// If this fails, states that users have saved no longer mean the same: raise the version, and
// migrate the old ones on loading.
BOOST_AUTO_TEST_CASE(the_saved_form_is_that_of_version_1) {
  const std::array<std::string, 3> checksums{"abfbd5823afe76bb", "10c60bf2ca05a466",
                                             "e347d51c7e01f7fb"};
  on_every_device([&](Queue& queue) {
    for (const BackgroundParameters& parameters : each_model) {
      BackgroundModel model(queue.device(), {size}, parameters);
      for (int number = 0; number < 9; ++number) model.run(queue, colour_frame(number));
      BOOST_TEST(detail::checksum(model.save(queue)) == checksums[parameters.index()]);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_wrong_state_or_frame_is_refused_and_changes_nothing) {
  on_every_device([](Queue& queue) {
    BackgroundModel model(queue.device(), {size}, Mog2Parameters{});
    model.run(queue, colour_frame(0));
    const std::string good = model.save(queue);
    const auto refused = [&](const std::string& saved, const std::string& reason) {
      return fails_with<FileError>([&] { model.load(queue, saved); }, {reason});
    };
    BOOST_TEST(refused("", "not a state"));
    BOOST_TEST(refused(good.substr(0, 15), "truncated"));
    BOOST_TEST(refused(good.substr(0, good.size() - 1), "truncated"));
    BOOST_TEST(
        refused(std::string(good).replace(500, 1, 1, static_cast<char>(~good[500])), "damaged"));
    BOOST_TEST(refused(std::string(good).replace(19, 1, "2"), "version 2"));
    BOOST_TEST(refused(BackgroundModel(queue.device(), {size}, GmmParameters{}).save(queue),
                       "gmm with 3"));
    BOOST_TEST(
        refused(BackgroundModel(queue.device(), {{9, 9}}, Mog2Parameters{}).save(queue), "9x9"));
    BOOST_TEST(
        fails_with<ParameterError>([&] { model.run(queue, Grey(size)); }, {"grey", "colour"}));
    BOOST_TEST(fails_with<ParameterError>([&] { model.set_parameters(GmmParameters{}); }, {"gmm"}));
    BOOST_TEST(
        fails_with<ParameterError>([] { validate(GmmParameters{.gaussians = 8}); }, {"3 to 7"}));
    BOOST_TEST((model.save(queue) == good));

    model.set_parameters(Mog2Parameters{.shadow_value = 50});
    model.reset();
    BOOST_TEST(model.run(queue, colour_frame(5))(0, 0) == 50);  // A first frame is all shadow.
    BOOST_TEST(model.frames_seen() == 1);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
