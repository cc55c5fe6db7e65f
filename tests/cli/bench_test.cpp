#include <nlohmann/json.hpp>

#include "bench/runner.hpp"
#include "bench/stereo_workloads.hpp"
#include "tests/reference/stereo.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(cli_bench)

BOOST_AUTO_TEST_CASE(the_checksum_is_that_of_the_twins_output) {
  const auto pair = bench::cones.load(std::nullopt);
  const std::string expected = bench::image_checksum(
      reference::block_match(pair.left, pair.right, {.disparities = 64, .block = 11}));
  const TemporaryFolder folder;
  for (const DeviceInfo& device : tested_devices()) {
    const Outcome outcome = run_bifovea(
        {"bench", "--only", "cones", "--device", device.id, "--json", "-o", folder / "r.json"});
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
    BOOST_TEST(read_bytes(folder / "r.json") == outcome.out);
    const auto json = nlohmann::json::parse(outcome.out);
    BOOST_TEST(json.at("format_version") == 1);
    BOOST_TEST_REQUIRE(json.at("results").size() == 1);
    const auto& result = json.at("results").at(0);
    BOOST_TEST(result.at("workload") == "stereo-bm-cones");
    BOOST_TEST(result.at("device") == device.id);
    BOOST_TEST(result.at("checksum") == expected);
    BOOST_TEST(result.at("runs") >= 30);
    BOOST_TEST(result.at("median_ms") >= result.at("min_ms"));
  }
}

BOOST_AUTO_TEST_CASE(missing_files_skip_a_workload_and_bad_words_are_refused) {
  const TemporaryFolder empty;
  const Outcome outcome =
      run_bifovea({"bench", "--data", empty.path(), "--only", "stereo", "--json"});
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(nlohmann::json::parse(outcome.out).at("skipped").size() == 3);
  BOOST_TEST(run_bifovea({"bench", "--data", empty / "absent"}).status == 1);
  BOOST_TEST(run_bifovea({"bench", "--runs", "29"}).status == 2);
  BOOST_TEST(mentions(run_bifovea({"bench", "--only", "sgm?"}).err, {"sgm?", "stereo-bm-aloe"}));
}

BOOST_AUTO_TEST_CASE(a_mismatch_and_a_failing_device_are_reported_and_lose_nothing) {
  int outputs = 0;
  bench::Job unsteady = [&](Queue&, int) { return bench::Outcome{{}, std::to_string(++outputs)}; };
  DeviceInfo gone;
  gone.id = "opencl:99";
  bench::Plan plan;
  plan.workloads = {{"unsteady", {}, [&](const bench::DataFolder&) { return unsteady; }}};
  plan.devices = {tested_devices()[0], gone, tested_devices()[0]};
  const bench::Results results = bench::run(plan, [](const std::string&) {});
  BOOST_TEST(results.measurements.size() == 2);
  BOOST_TEST(results.failures.at(0).device == "opencl:99");
  BOOST_TEST(results.mismatches == Words{"unsteady"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
