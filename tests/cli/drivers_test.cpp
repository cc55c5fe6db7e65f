// The program on drivers, and under limits, that this machine does not have by itself.
#include <bifovea/io.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include <bifovea/platform/environment.hpp>

#include "tests/support/cascades.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

using detail::concat;

/// Those whose memory is the process's own.
std::vector<std::string> pocl_devices() {
  std::vector<std::string> ids;
  for (const DeviceInfo& device : tested_devices()) {
    if (detail::contains(device.driver, "PoCL")) ids.push_back(device.id);
  }
  return ids;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_drivers)

BOOST_AUTO_TEST_CASE(a_limit_on_memory_is_an_error_and_no_abort) {
  const TemporaryFolder folder;
  write_bytes(folder / "big.pgm", "P5 3000 2000 255\n" + std::string(6'000'000, 'x'));
  for (const std::string& id : pocl_devices()) {
    for (const char* limit : {"-v 2000000", "-d 1500000"}) {
      const Outcome outcome = run_script(
          folder.path(), concat("ulimit ", limit,
                                "; POCL_MAX_PTHREAD_COUNT=2 bifovea stereo big.pgm big.pgm "
                                "--method sgm --disparities 128 -o o.pfm --device ",
                                id));
      BOOST_TEST(outcome.status == 1);
      BOOST_TEST(mentions(outcome.err, {"needs", "bytes"}));
    }
  }
}

BOOST_AUTO_TEST_CASE(sub_groups_that_lack_their_barrier_are_not_used) {
  const TemporaryFolder folder;
  write_png(folder / "in.png", patchy_photo({160, 48}, 1));
  for (const std::string& id : pocl_devices()) {
    const auto match = [&](const std::string& preloaded) {
      const Outcome outcome = run_script(
          folder.path(), concat("unset BIFOVEA_AS_IGPU; LD_PRELOAD=\"$LD_PRELOAD ", preloaded,
                                "\" bifovea stereo in.png in.png --disparities 64 --lr-check 1 "
                                "--speckle-size 9 -o o.pfm --device ",
                                id));
      BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
      return read_bytes(folder / "o.pfm");
    };
    BOOST_TEST((match(built_program("boastful_opencl.so")) == match("")));
  }
}

BOOST_AUTO_TEST_CASE(a_cuda_image_must_lie_within_its_allocation) {
  const Outcome outcome =
      run_built("bifovea_test_wrap_cuda", {"48", "49"},
                {concat("LD_LIBRARY_PATH=", built_program("fake_cuda").string(), ':',
                        system::environment("LD_LIBRARY_PATH").value_or(""))});
  if (detail::contains(outcome.err, "NVRTC is missing") &&
      !system::environment("BIFOVEA_TEST_ALL")) {
    std::cout << "SKIPPED: NVRTC is not installed\n";
    return;
  }
  BOOST_TEST(mentions(outcome.out + outcome.err, {"64x48\n", "needs 3136 bytes", "only 3072"}));
}

BOOST_AUTO_TEST_CASE(a_copy_of_the_program_has_the_face_model) {
  if (!find_face_model()) return;
  const TemporaryFolder folder;
  const Outcome outcome = run_script(folder.path(),
                                     "mkdir bin; cp $(command -v bifovea) bin; bin/bifovea "
                                     "selftest --only faces-sparse --json --device " +
                                         tested_devices()[0].id);
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(nlohmann::json::parse(outcome.out).at("checks").at(0).at("status") == "ok");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
