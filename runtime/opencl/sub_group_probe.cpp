#include "opencl/sub_group_probe.hpp"

#include <map>
#include <mutex>

#include <bifovea/internal/text.hpp>

namespace bifovea::opencl {
namespace {

constexpr const char* probe = R"(
__kernel __attribute__((intel_reqd_sub_group_size(16))) void probe(__global uint* words) {
  uint word = intel_sub_group_shuffle(words[get_local_id(0)], 1u);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  word += sub_group_reduce_add(word) + sub_group_reduce_min(word) + sub_group_reduce_max(word);
  words[get_local_id(0)] = sub_group_scan_inclusive_add(word);
})";

bool compiles_probe(const cl::Device& device) {
  const cl::Program program(cl::Context(device), probe);
  return program.build(std::vector{device}, "-cl-std=CL1.2") == CL_SUCCESS;
}

}  // namespace

bool compiles_intel_sub_groups(const cl::Device& device) {
  // The two that are known spare every start a compilation.
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  if (detail::contains(detail::lower_case(platform.getInfo<CL_PLATFORM_VERSION>()), "beignet"))
    return false;
  if (platform.getInfo<CL_PLATFORM_NAME>().starts_with("Intel(R) OpenCL")) return true;

  static std::mutex mutex;
  static std::map<cl_device_id, bool> verdicts;
  const std::lock_guard lock(mutex);
  if (!verdicts.contains(device())) verdicts[device()] = compiles_probe(device);
  return verdicts[device()];
}

}  // namespace bifovea::opencl
