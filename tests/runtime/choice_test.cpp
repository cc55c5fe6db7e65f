#include "runtime/device_choice.hpp"
#include "tests/support/checks.hpp"

namespace bifovea::test {
namespace {

backend::Candidate candidate(const std::string& id, const char* name, DeviceKind kind,
                             bool unified) {
  DeviceInfo info;
  info.id = id;
  info.backend = id.substr(0, id.find(':'));
  info.name = name;
  info.kind = kind;
  info.unified_memory = unified;
  return {info, nullptr};
}

struct Machine {
  std::string choose(const char* selector) {
    const auto find_cuda = [&] {
      if (cuda.empty()) throw DeviceError("no driver");
      return cuda;
    };
    const auto find_opencl = [&] {
      ++opencl_starts;
      return opencl;
    };
    const std::vector<detail::BackendEntry> backends{{"cuda", find_cuda}, {"opencl", find_opencl}};
    return detail::choose_device(backends, selector).info.id;
  }

  std::vector<backend::Candidate> cuda{candidate("cuda:0", "NVIDIA H100", DeviceKind::gpu, false)};
  std::vector<backend::Candidate> opencl{
      candidate("opencl:0", "pthread-Xeon", DeviceKind::cpu, true),
      candidate("opencl:1", "Intel UHD 620", DeviceKind::gpu, true),
      candidate("opencl:2", "NVIDIA H100", DeviceKind::gpu, false)};
  int opencl_starts = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(runtime_choice, Machine)

BOOST_AUTO_TEST_CASE(auto_takes_the_best_gpu_and_else_the_cpu) {
  BOOST_TEST(choose("auto") == "cuda:0");
  BOOST_TEST(opencl_starts == 0);
  cuda.clear();
  for (const char* expected : {"opencl:2", "opencl:1", "opencl:0"}) {
    BOOST_TEST(choose("auto") == expected);
    opencl.pop_back();
  }
  BOOST_TEST(fails_with<DeviceError>([&] { choose("auto"); }, {"no usable device", "no driver"}));
}

BOOST_AUTO_TEST_CASE(back_ends_ids_and_names_select) {
  BOOST_TEST(choose("CUDA") == "cuda:0");
  BOOST_TEST(choose("opencl") == "opencl:2");
  BOOST_TEST(choose("opencl:0") == "opencl:0");
  BOOST_TEST(choose("uhd") == "opencl:1");
  BOOST_TEST(choose("H100") == "cuda:0");
}

BOOST_AUTO_TEST_CASE(there_is_no_fallback) {
  BOOST_TEST(fails_with<DeviceError>([&] { choose("cuda:1"); }, {"cuda:1", "cuda:0 is NVIDIA"}));
  BOOST_TEST(fails_with<DeviceError>([&] { choose("Radeon"); }, {"Radeon", "Intel UHD 620"}));
  cuda.clear();
  BOOST_TEST(fails_with<DeviceError>([&] { choose("cuda"); }, {"no driver"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
