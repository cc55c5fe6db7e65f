#include <cmath>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/sparse_examples.hpp"

namespace bifovea::test {
namespace {

constexpr TrainingParameters brief{.stages = 3, .samples = 128, .margin = 25};

void train_until(CascadeTrainer& trainer, int stages) {
  while (trainer.stages_done() < stages) trainer.train_stage();
}

TrainingSet two_poses() {
  TrainingSet examples = badge_examples(12, 2);
  examples.poses.push_back(badge_examples(5, 0).poses[0]);
  return examples;
}

bool shows(const Face& face, const Badge& badge) {
  const double off_centre = std::hypot(face.box.x + face.box.width / 2.0 - badge.x,
                                       face.box.y + face.box.height / 2.0 - badge.y);
  return off_centre < 0.08 * badge.side && std::abs(face.box.width / badge.side - 1) < 0.12 &&
         std::abs(face.roll - badge.roll) <= 8;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(training_cascades)

BOOST_AUTO_TEST_CASE(a_trained_cascade_finds_its_shape_turned_and_mirrored) {
  const std::vector<Badge> badges{{40, 40, 26},
                                  {120, 50, 44, 44},
                                  {215, 45, 36, -43},
                                  {50, 150, 50, 0, true},
                                  {185, 165, 104, -28, true}};
  auto photo = clutter({270, 245}, 77);
  for (const Badge& badge : badges) draw_badge(photo, badge);
  std::optional<std::string> first;
  on_every_device([&](Queue& queue) {
    CascadeTrainer trainer(
        queue.device(), badge_examples(40, 20),
        {.stages = 6, .samples = 1000, .margin = 25, .max_roll = 45, .mirror = true});
    train_until(trainer, 5);
    const StageReport report = trainer.train_stage().at(0);
    BOOST_TEST(report.found > 0.95);
    BOOST_TEST(report.passed < 0.01);
    const TrainedCascade trained = trainer.finish();
    const std::vector<Face> found = FaceDetector(queue.device(), trained.cascade).run(queue, photo);
    BOOST_TEST(found.size() == badges.size());
    for (const Badge& badge : badges) {
      BOOST_TEST(std::ranges::any_of(found, [&](const Face& face) { return shows(face, badge); }),
                 "the badge at " << badge.x << ',' << badge.y << " is found");
    }
    if (first) BOOST_TEST((trained.bytes == *first));
    first = trained.bytes;
  });
}

BOOST_AUTO_TEST_CASE(resuming_gives_the_same_bytes_and_another_seed_does_not) {
  on_every_device([](Queue& queue) {
    CascadeTrainer unbroken(queue.device(), two_poses(), brief);
    train_until(unbroken, 1);
    const std::string checkpoint = unbroken.checkpoint();
    train_until(unbroken, 3);

    CascadeTrainer resumed(queue.device(), two_poses(), brief);
    resumed.resume(checkpoint);
    BOOST_TEST(resumed.stages_done() == 1);
    train_until(resumed, 3);
    BOOST_TEST((resumed.finish().bytes == unbroken.finish().bytes));
    BOOST_TEST((resumed.checkpoint() == unbroken.checkpoint()));
    BOOST_TEST(fails_with<ParameterError>([&] { resumed.train_stage(); }, {"all 3 stages"}));

    TrainingParameters reseeded = brief;
    reseeded.seed = 2;
    CascadeTrainer other(queue.device(), two_poses(), reseeded);
    BOOST_TEST(
        fails_with<FileError>([&] { other.resume(checkpoint); }, {"other examples or parameters"}));
    train_until(other, 1);
    BOOST_TEST((sparse::decode_model(other.checkpoint()) != sparse::decode_model(checkpoint)));

    TrainingSet edited = two_poses();
    edited.scenes[0](5, 5) ^= 1;
    BOOST_CHECK_THROW(CascadeTrainer(queue.device(), edited, brief).resume(checkpoint), FileError);
    BOOST_CHECK_THROW(resumed.resume(checkpoint.substr(0, checkpoint.size() - 1)), FileError);
  });
}

BOOST_AUTO_TEST_CASE(tight_crops_that_are_all_alike_find_it_on_any_ground) {
  TrainingSet examples = badge_examples(0, 10);
  for (int side = 30; side < 42; ++side) {
    draw_badge(examples.poses[0].crops.emplace_back(Size{side, side}),
               {side / 2.0, side / 2.0, 1.0 * side});
  }
  const std::vector<Badge> badges{{25, 30, 27}, {100, 45, 45}, {80, 150, 110}};
  auto photo = clutter({160, 220}, 78);
  for (const Badge& badge : badges) draw_badge(photo, badge);
  Queue queue(Device::open(tested_devices()[0].id));
  CascadeTrainer trainer(queue.device(), examples, {.stages = 6, .samples = 500});
  train_until(trainer, 6);
  const std::vector<Face> found =
      FaceDetector(queue.device(), trainer.finish().cascade).run(queue, photo);
  BOOST_TEST(found.size() == badges.size());
  for (const Badge& badge : badges) {
    BOOST_TEST(std::ranges::any_of(found, [&](const Face& face) { return shows(face, badge); }));
  }
}

BOOST_AUTO_TEST_CASE(the_box_takes_the_shape_of_the_crops) {
  TrainingSet tall = badge_examples(0, 2);
  tall.poses[0].crops.assign(2, clutter({30, 45}, 1));
  CascadeTrainer trainer(Device::open(tested_devices()[0].id), tall, {.samples = 64});
  trainer.train_stage();
  BOOST_TEST(trainer.finish().cascade.window() == (Size{16, 24}));
}

BOOST_AUTO_TEST_CASE(useless_examples_are_refused_with_the_cause) {
  const Device device = Device::open(tested_devices()[0].id);
  const auto refused = [&](const TrainingSet& examples, const std::string& cause) {
    return fails_with<ParameterError>(
        [&] { CascadeTrainer(device, examples, brief).train_stage(); }, {cause});
  };
  BOOST_TEST(refused({}, "poses"));
  BOOST_TEST(refused(badge_examples(1, 2), "at least 2 crops of badge"));
  BOOST_TEST(refused(badge_examples(2, 1), "at least 2 negative images"));
  TrainingSet odd = badge_examples(2, 2);
  odd.poses[0].crops.push_back(clutter({100, 20}, 1));
  BOOST_TEST(refused(odd, "100x20"));
  odd.poses[0].crops.assign(2, HostImage<std::uint8_t>({30, 30}, 90));
  BOOST_TEST(refused(odd, "flat"));
  BOOST_TEST(fails_with<ParameterError>(
      [&] { CascadeTrainer(device, two_poses(), brief).finish(); }, {"no stage"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
