#include <bifovea/io.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/sparse_examples.hpp"

namespace bifovea::test {
namespace {

namespace fs = std::filesystem;

struct TrainRig {
  TemporaryFolder folder;
  TrainingSet examples = badge_examples(6, 2);
  std::string model = folder / "badge.cascade";

  TrainRig() {
    write_all("crops", examples.poses[0].crops);
    write_all("scenes", examples.scenes);
  }

  void write_all(const std::string& name,
                 const std::vector<HostImage<std::uint8_t>>& images) const {
    fs::create_directories(folder / name);
    for (std::size_t i = 0; i < images.size(); ++i) {
      write_png(folder / detail::concat(name, '/', i, ".png"), images[i]);
    }
  }

  [[nodiscard]] Outcome train(const std::string& positives, const Words& more) const {
    return run_bifovea(Words{"train", "--positives", folder / positives, "--negatives",
                             folder / "scenes", "-o", model, "--samples", "64", "--device",
                             tested_devices()[0].id} +
                       more);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_train, TrainRig)

BOOST_AUTO_TEST_CASE(a_resumed_run_writes_what_the_library_makes_in_one_go) {
  const Words options{"--margin", "25", "--max-roll",   "20", "--mirror",
                      "--seed",   "7",  "--false-rate", "50"};
  BOOST_TEST_REQUIRE(train("crops", options + Words{"--stages", "1"}).status == 0);
  const Outcome outcome = train("crops", options + Words{"--stages", "2", "--resume", "--json"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(mentions(outcome.err, {"resuming after stage 1", "stage 2/2"}));
  BOOST_TEST(nlohmann::json::parse(outcome.out).at("last_stage").at(0).at("classifiers") == 8);

  CascadeTrainer trainer(Device::open(tested_devices()[0].id), examples,
                         {2, 64, 25, 20, true, 50, 7});
  for (int stage = 0; stage < 2; ++stage) trainer.train_stage();
  BOOST_TEST((read_bytes(model) == trainer.finish().bytes));
  BOOST_TEST(read_cascade(model).stage_count() == 2);

  const Outcome other = train("crops", {"--stages", "3", "--resume"});
  BOOST_TEST(other.status == 1);
  BOOST_TEST(mentions(other.err, {"badge.cascade.checkpoint", "other examples or parameters"}));
}

BOOST_AUTO_TEST_CASE(folders_are_poses) {
  for (const char* name : {"poses/front", "poses/side", "held/front", "held/side"}) {
    write_all(name, examples.poses[0].crops);
  }
  const Outcome outcome = train("poses", {"--stages", "1", "--validation", folder / "held"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(mentions(outcome.err, {"front: 4 classifiers", "side: 4 classifiers"}));
  BOOST_TEST(
      mentions(train("poses", {"--validation", folder / "crops"}).err, {"the same folders"}));
  write_all("poses", examples.poses[0].crops);
  BOOST_TEST(mentions(train("poses", {}).err, {"both images and the folder"}));
}

BOOST_AUTO_TEST_CASE(bad_input_names_its_cause_and_writes_nothing) {
  const auto check = [&](const Outcome& outcome, int status, const std::string& cause) {
    BOOST_TEST(outcome.status == status);
    BOOST_TEST(mentions(outcome.err, {cause}));
    BOOST_TEST(!fs::exists(model));
  };
  check(train("nowhere", {}), 1, "nowhere");
  check(train("crops", {"--resume"}), 1, "badge.cascade.checkpoint");
  check(train("crops", {"--stages", "65"}), 2, "stages");
  check(train("crops", {"--false-rate", "nan"}), 2, "false rate");
  write_png(folder / "crops/speck.png", clutter({4, 4}, 1));
  check(train("crops", {}), 1, "speck.png");
  write_bytes(folder / "crops/broken.png", "not a picture");
  check(train("crops", {}), 1, "broken.png");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
