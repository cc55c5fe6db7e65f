#include <algorithm>
#include <nlohmann/json.hpp>

#include <bifovea/bench/igpu_estimates.hpp>
#include <bifovea/bench/stereo_workloads.hpp>
#include <bifovea/reference/stereo.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/job_folder.hpp"

namespace bifovea::test {
namespace {

/// Wherever the tuner runs, a case has a cache of its own, so that no other test gets its tuning.
struct CheckupRig : JobFolder {
  [[nodiscard]] nlohmann::json written() const {
    return nlohmann::json::parse(read_bytes(folder / "c.json"));
  }
  [[nodiscard]] nlohmann::json written_cones() const {
    const nlohmann::json root = written();
    for (const nlohmann::json& workload : root.at("workloads")) {
      if (workload.at("workload") == "stereo-bm-cones") return workload;
    }
    BOOST_FAIL("the file does not list stereo-bm-cones");
    return {};
  }
  static std::string preloading(const char* driver) {
    return "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=\"" + built_program(driver).string() +
           " $LD_PRELOAD\" ";
  }

  const std::string checkup = "bifovea checkup -o c.json --seconds 600 --only stereo-bm-cones";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cli_checkup, CheckupRig)

BOOST_AUTO_TEST_CASE(a_time_stands_beside_its_estimates) {
  const Outcome outcome = run(checkup + " --like lunar-lake");
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(mentions(outcome.out, {"measured ms", "stereo-bm-cones", "for lunar-lake", "c.json"}));
  const DeviceInfo device = tested_devices()[0];
  BOOST_TEST(detail::contains(outcome.out, "for other hardware") == !bench::is_intel_igpu(device));

  const nlohmann::json root = written();
  BOOST_TEST(root.at("format") == "bifovea-checkup");
  BOOST_TEST(root.at("format_version") == 1);
  BOOST_TEST(root.at("bifovea_version") == root.at("devices").at(0).at("bifovea_version"));
  BOOST_TEST(root.at("devices").at(0).at("driver") == device.driver);
  BOOST_TEST(root.at("passed") == true);
  BOOST_TEST(root.at("checks").at(0).at("algorithm") == "stereo-bm");
  BOOST_TEST(root.at("checks").at(0).at("status") == "ok");

  const nlohmann::json cones = written_cones();
  const auto pair = bench::cones.load(std::nullopt);
  BOOST_TEST(cones.at("checksum") == bench::image_checksum(reference::block_match(
                                         pair.left, pair.right, {.disparities = 64, .block = 11})));
  const auto rows = bench::igpu_estimates();
  const auto row = std::ranges::find(rows, "stereo-bm-cones", &bench::IgpuEstimate::workload);
  BOOST_TEST(cones.at("estimates_ms") == nlohmann::json(row->milliseconds));
  BOOST_TEST(cones.at("estimate_ms") == row->milliseconds.at("lunar-lake"));
  BOOST_TEST(cones.at("median_ms") > 0);
  BOOST_CHECK_CLOSE(cones.at("ratio").get<double>() * cones.at("estimate_ms").get<double>(),
                    cones.at("median_ms").get<double>(), 0.01);
}

BOOST_AUTO_TEST_CASE(the_tuning_is_stored_and_is_in_force_for_the_times) {
  const std::string own_cache = "BIFOVEA_CACHE_DIR=$PWD/cache ";
  const Outcome outcome = run(own_cache + checkup + " mog2");
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  BOOST_TEST(mentions(outcome.out, {"default ms", "This run stored it", "tune --forget"}));
  const nlohmann::json root = written();
  const nlohmann::json& winners = root.at("tuning").at("kernels").at(0).at("winners");
  BOOST_TEST(root.at("devices").at(0).at("tuning") == winners);
  const nlohmann::json shown = json_of(own_cache + "bifovea tune --show");
  BOOST_TEST(shown.at("state") == "current");
  BOOST_TEST(shown.at("choices") == winners);
}

BOOST_AUTO_TEST_CASE(a_short_time_cuts_the_tuner_and_is_no_failure) {
  const nlohmann::json printed = json_of(
      "BIFOVEA_CACHE_DIR=$PWD/cache bifovea checkup -o c.json --seconds 1 --only stereo-bm-cones "
      "bm-few bm-many sgm-many");
  BOOST_TEST(printed.at("tuning").at("not_tuned").back() == "sgm-many");
  BOOST_TEST(printed.at("workloads") == written().at("workloads"));
  BOOST_TEST(written_cones().at("status") == "ok");
}

BOOST_AUTO_TEST_CASE(a_failed_check_and_a_failed_tuner_are_recorded_and_the_rest_goes_on) {
  const Outcome outcome = run("BIFOVEA_CACHE_DIR=$PWD/a.png " + preloading("faulty_opencl.so") +
                              checkup + " bm-few --device opencl");
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"1 of 1 check failed", "the tuner stopped", "a.png"}));
  const nlohmann::json root = written();
  BOOST_TEST(root.at("passed") == false);
  BOOST_TEST(root.at("checks").at(0).at("status") == "wrong");
  BOOST_TEST(mentions(root.at("tuning").at("error"), {"a.png"}));
  BOOST_TEST(written_cones().at("status") == "ok");
}

BOOST_AUTO_TEST_CASE(a_workload_that_does_not_fit_is_recorded) {
  const Outcome outcome = run(preloading("full_opencl.so") + checkup + " --device opencl");
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"stereo-bm-cones failed"}));
  BOOST_TEST(written().at("state") == "finished");
  const nlohmann::json cones = written_cones();
  BOOST_TEST(cones.at("status") == "error");
  BOOST_TEST(mentions(cones.at("reason"), {"memory"}));
  BOOST_TEST(cones.at("estimate_ms") > 0);
}

BOOST_AUTO_TEST_CASE(an_interrupt_keeps_what_was_measured) {
  const Outcome outcome = run(R"(set -m; BIFOVEA_CACHE_DIR=$PWD/cache bifovea checkup -o c.json &
    for i in {1..1200}; do [ -e c.json ] && break; sleep 0.1; done
    kill -INT $!; wait $!)");
  BOOST_TEST(outcome.status == 130);
  const nlohmann::json root = written();
  BOOST_TEST(root.at("state") == "interrupted");
  BOOST_TEST(root.at("passed") == false);
  BOOST_TEST(root.at("checks").at(0).at("status") == "ok");
  BOOST_TEST(written_cones().at("reason") == "the run was interrupted");
}

BOOST_AUTO_TEST_CASE(bad_words_and_a_bad_path_are_refused_before_any_work) {
  check_harmless(2, "bifovea checkup", {"--output"});
  check_harmless(2, "bifovea checkup -o c.txt", {".json"});
  check_harmless(1, "bifovea checkup -o absent/c.json --device no-such-device", {"absent"});
  check_harmless(2, "bifovea checkup -o c.json --seconds 0", {"--seconds"});
  check_harmless(2, "bifovea checkup -o c.json --like h100", {"iris-xe"});
  check_harmless(2, checkup + " nothing", {"\"nothing\"", "bm-few", "stereo-bm-cones"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
