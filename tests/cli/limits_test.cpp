#include <bifovea/io.hpp>

#include "tests/support/bombs.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

using detail::concat;

struct LimitsRig {
  LimitsRig() {
    std::filesystem::create_directory(folder / "good");
    for (const char* name : {"good.png", "good/1.png", "good/2.png"}) {
      write_png(folder / name, HostImage<std::uint8_t>({32, 32}));
    }
  }

  /// In a command, $F is the bomb's file, which is alone in the folder "bad".
  /// The device is one that does not exist, since none may be started for a bad file. The limit on
  /// processor time is twice the promise, for the sake of slow machines.
  void check_refused(const std::vector<Bomb>& bombs, const Words& commands) const {
    for (const Bomb& bomb : bombs) {
      std::filesystem::remove_all(folder / "bad");
      std::filesystem::create_directory(folder / "bad");
      write_bytes(folder / ("bad/" + bomb.name), bomb.bytes);
      for (const std::string& command : commands) {
        const Outcome outcome =
            run_script(folder.path(), concat("ulimit -v 1953125 -t 2 && F=bad/", bomb.name,
                                             " && BIFOVEA_DEVICE=absent bifovea ", command));
        BOOST_TEST_INFO_SCOPE(command << " with " << bomb.name);
        BOOST_TEST(outcome.status == 1);
        BOOST_TEST(mentions(outcome.err, {bomb.name, bomb.reason}));
        BOOST_TEST(!detail::contains(outcome.err, "absent"));
      }
    }
  }

  TemporaryFolder folder;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_limits, LimitsRig)

BOOST_AUTO_TEST_CASE(pictures) {
  check_refused(
      picture_bombs(),
      {"stereo good.png $F -o o.pfm", "stereo bad bad -o o", "label $F -o o.png",
       "cutout $F --box 1,1,9,9 -o o.png", "cutout good.png --scribbles $F -o o.png", "faces $F",
       "saliency $F", "motion bad --objects o.csv", "train --positives bad --negatives good -o o",
       "train --positives good --negatives bad -o o"});
}

BOOST_AUTO_TEST_CASE(videos) {
  check_refused(video_bombs(),
                {"motion $F --objects o.csv", "stereo $F $F -o o", "faces $F", "saliency $F"});
}

BOOST_AUTO_TEST_CASE(grids) {
  check_refused(grid_bombs(), {"maxflow $F -o o.png"});
}

BOOST_AUTO_TEST_CASE(cascades) {
  check_refused(cascade_bombs(),
                {"faces good.png --cascade $F", "saliency good.png --faces --cascade $F"});
}

BOOST_AUTO_TEST_CASE(calibrations) {
  check_refused(calibration_bombs(), {"stereo good.png good.png --calib $F -o o.pfm"});
}

BOOST_AUTO_TEST_CASE(results) {
  check_refused(results_bombs(), {"bench compare $F"});
}

BOOST_AUTO_TEST_CASE(saved_states) {
  check_refused(state_bombs(),
                {"motion good --objects o.csv --load-state $F",
                 "train --positives good --negatives good --resume -o ${F%.checkpoint}"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
