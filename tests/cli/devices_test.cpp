#include <nlohmann/json.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace bifovea::test {

BOOST_AUTO_TEST_SUITE(cli_devices)

BOOST_AUTO_TEST_CASE(every_device_is_listed_and_can_be_chosen) {
  const std::string table = run_bifovea({"devices"}).out;
  for (const DeviceInfo& device : tested_devices()) {
    BOOST_TEST(mentions(table, {device.id, device.name}));
    const auto json = nlohmann::json::parse(
        run_bifovea({"devices", "--json"}, {"BIFOVEA_DEVICE=" + device.id}).out);
    BOOST_TEST(json.at("device") == device.id);
    BOOST_TEST(json.at("devices").size() == list_devices().devices.size());
  }
  const Outcome absent = run_bifovea({"devices", "--device", "opencl:99"});
  BOOST_TEST(absent.status == 1);
  BOOST_TEST(mentions(absent.err, {"opencl:99"}));
}

BOOST_AUTO_TEST_CASE(with_no_driver_at_all_it_starts_and_says_what_is_missing) {
  const TemporaryFolder empty;
  const Words bare{"OCL_ICD_VENDORS=" + empty.path().string(),
                   "OCL_ICD_FILENAMES=", "CUDA_VISIBLE_DEVICES=-1", "BIFOVEA_DEVICE="};
  const Outcome listed = run_bifovea({"devices", "--json"}, bare);
  BOOST_TEST(listed.status == 0);
  BOOST_TEST(nlohmann::json::parse(listed.out).at("devices").empty());
  BOOST_TEST(mentions(listed.out, {"NVIDIA driver", "no OpenCL platform", "pocl-opencl-icd"}));
  const Outcome used = run_bifovea({"bench"}, bare);
  BOOST_TEST(used.status == 1);
  BOOST_TEST(mentions(used.err, {"no usable device", "NVIDIA driver", "no OpenCL platform"}));
}

BOOST_AUTO_TEST_CASE(a_driver_without_nvrtc) {
  const Outcome outcome = run_bifovea({"bench", "--device", "cuda"},
                                      {"LD_LIBRARY_PATH=" + built_program("fake_cuda").string(),
                                       "BIFOVEA_NVRTC=/absent/libnvrtc.so"});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"NVRTC is missing", "/absent/libnvrtc.so", "CUDA Toolkit"}));
}

BOOST_AUTO_TEST_CASE(help_has_an_example_and_no_command_is_bad_usage) {
  for (const char* command : {"devices", "stereo", "motion", "label", "maxflow", "cutout", "faces",
                              "train", "saliency", "bench", "selftest", "tune", "checkup"}) {
    const Outcome outcome = run_bifovea({command, "--help"});
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(mentions(outcome.out,
                        {std::string("Example:\n  bifovea ") + command, "--device", "--json"}));
  }
  BOOST_TEST(run_bifovea({}).status == 2);
  BOOST_TEST(run_bifovea({"frobnicate"}).status == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
