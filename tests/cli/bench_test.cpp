#include <nlohmann/json.hpp>

#include <bifovea/platform/environment.hpp>
#include <bifovea/reference/stereo.hpp>

#include <bifovea/bench/stereo_workloads.hpp>
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {
namespace {

using nlohmann::json;

/// On an OpenCL device whose downloads are wrong.
Outcome run_on_faulty_device(const Words& arguments) {
  const std::string others = system::environment("LD_PRELOAD").value_or("");
  return run_bifovea(arguments + Words{"--device", "opencl"},
                     {"LD_PRELOAD=" + built_program("faulty_opencl.so").string() + ' ' + others,
                      "ASAN_OPTIONS=verify_asan_link_order=0"});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_bench)

BOOST_AUTO_TEST_CASE(native_kernels_stand_beside_portable_ones) {
  const std::string id = tested_devices().front().id;
  const Outcome outcome = run_bifovea({"bench", "--only", "stereo-bm@160x120", "--device", id,
                                       "--kernels", "both", "--times-only", "--json"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  const json root = json::parse(outcome.out);
  BOOST_TEST(root.at("devices").at(0).at("kernels") == "native");
  BOOST_TEST(root.at("devices").at(1).at("kernels") == "portable");
  BOOST_TEST(root.at("results").at(1).at("device") == "portable/" + id);
  BOOST_TEST(root.at("comparisons").size() == 1);
}

BOOST_AUTO_TEST_CASE(a_named_workload_runs_in_full_and_has_every_figure) {
  const auto pair = bench::cones.load(std::nullopt);
  const std::string expected = bench::image_checksum(
      reference::block_match(pair.left, pair.right, {.disparities = 64, .block = 11}));
  const TemporaryFolder folder;
  for (const DeviceInfo& device : tested_devices()) {
    const Outcome outcome =
        run_bifovea({"bench", "--only", "bm-cones", "--device", device.id, "--json", "-o",
                     folder / "r.json", "--csv", folder / "r.csv", "--report", folder / "r.html"});
    BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
    BOOST_TEST(read_bytes(folder / "r.json") == outcome.out);
    BOOST_TEST(mentions(read_bytes(folder / "r.csv"), {expected}));
    BOOST_TEST(mentions(read_bytes(folder / "r.html"), {expected}));
    const json root = json::parse(outcome.out);
    BOOST_TEST(root.at("format_version") == 1);
    BOOST_TEST(root.at("devices").at(0).at("driver") == device.driver);
    BOOST_TEST_REQUIRE(root.at("results").size() == 1);
    const json& result = root.at("results").at(0);
    BOOST_TEST(result.at("workload") == "stereo-bm-cones");
    BOOST_TEST(result.at("device") == device.id);
    BOOST_TEST(result.at("checksum") == expected);
    BOOST_TEST(result.at("runs") >= 30);
    BOOST_TEST(result.at("median_ms") >= result.at("min_ms"));

    const double median = result.at("median_ms");
    const double bandwidth = root.at("devices").at(0).at("bandwidth_gb_s");
    BOOST_TEST(result.at("frame_bytes") == 450 * 375 * 4);
    BOOST_TEST(result.at("peak_device_bytes") > result.at("frame_bytes"));
    BOOST_CHECK_CLOSE(result.at("bandwidth_share").get<double>(), 0.675 / median / bandwidth, 0.01);
    BOOST_CHECK_CLOSE(result.at("speed_up").get<double>() * median,
                      result.at("twin").at("ms").get<double>(), 0.01);
    BOOST_TEST(result.at("with_transfers").at("runs") >= 3);
    BOOST_TEST((result.at("cold_start_ms") > 0 && result.at("warm_start_ms") > 0));
    BOOST_TEST(result.at("kernels").at(0).at("ms") > 0);
  }
}

BOOST_AUTO_TEST_CASE(a_short_budget_runs_each_algorithm_and_lists_what_it_left) {
  const Outcome outcome = run_bifovea({"bench", "--only", "label", "--seconds", "1", "--times-only",
                                       "--device", tested_devices()[0].id, "--json"});
  BOOST_TEST_REQUIRE(outcome.status == 0, outcome.err);
  const json root = json::parse(outcome.out);
  BOOST_TEST(mentions(root.at("results").dump(), {"label@160x120"}));
  BOOST_TEST(!root.at("results").at(0).contains("cold_start_ms"));
  BOOST_TEST(mentions(root.at("skipped").dump(), {"label-8192", "no time was left"}));
  BOOST_TEST(root.at("results").size() + root.at("skipped").size() == 8);
}

BOOST_AUTO_TEST_CASE(missing_files_skip_a_workload_and_bad_words_are_refused) {
  const TemporaryFolder empty;
  const Outcome outcome =
      run_bifovea({"bench", "--data", empty.path(), "--only", "stereo", "--json"});
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(json::parse(outcome.out).at("skipped").size() == 6);
  BOOST_TEST(run_bifovea({"bench", "--data", empty / "absent"}).status == 1);
  BOOST_TEST(run_bifovea({"bench", "--report", empty / "absent/r.html"}).status == 1);
  for (const Words& words :
       {Words{"--runs", "29"}, {"--seconds", "0"}, {"--sizes"}, {"--report", empty / "r.json"}}) {
    BOOST_TEST(run_bifovea(Words{"bench"} + words).status == 2, words[0]);
  }
  BOOST_TEST(mentions(run_bifovea({"bench", "--only", "sgm?"}).err, {"sgm?", "stereo-bm-aloe"}));
}

BOOST_AUTO_TEST_CASE(a_wrong_result_fails_the_benchmark_even_on_one_device) {
  const Outcome outcome = run_on_faulty_device({"bench", "--only", "median@160"});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.out, {"MISMATCH"}));
  BOOST_TEST(mentions(outcome.err, {"median@160x120 differ", "from the serial reference"}));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(cli_selftest)

BOOST_AUTO_TEST_CASE(every_device_passes) {
  for (const DeviceInfo& device : tested_devices()) {
    const Outcome outcome = run_bifovea({"selftest", "--device", device.id, "--json"});
    BOOST_TEST(outcome.status == 0, outcome.out);
    const json root = json::parse(outcome.out);
    BOOST_TEST(root.at("device") == device.id);
    BOOST_TEST(root.at("passed") == true);
    BOOST_TEST(root.at("checks").size() >= 28);
  }
}

BOOST_AUTO_TEST_CASE(a_wrong_result_fails_with_a_report_of_the_device) {
  const DeviceInfo device = find_device("opencl");
  const Outcome outcome = run_on_faulty_device({"selftest", "--only", "median", "resize"});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.out, {device.name, device.driver, "bifovea_version", "WRONG"}));
  BOOST_TEST(mentions(outcome.err, {"2 of 2 checks failed"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
