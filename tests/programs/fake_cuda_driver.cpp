// Stands in for libcuda.so.1: one card that can be listed, opened and compiled for, and that then
// refuses the program. FAKE_CUDA_VERSION is the driver's version, by default 13000. Every
// pointer lies in one allocation, of 4096 bytes at 0x10000.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "runtime/cuda/driver.hpp"

namespace {

using namespace bifovea::cuda;

constexpr Result error_not_supported = 801;
constexpr std::size_t memory_bytes = std::size_t{1} << 32;

int attribute(int which) {
  if (which == device_compute_capability_major) return 9;
  if (which == device_compute_capability_minor) return 0;
  return which == device_max_shared_memory_per_block ? 48 << 10 : 1024;
}

Result answer(std::string_view call, void* first, void* second) {
  auto* number = static_cast<int*>(first);
  if (call == "cuDriverGetVersion") {
    const char* version = std::getenv("FAKE_CUDA_VERSION");
    *number = version != nullptr ? std::atoi(version) : 13000;
  }
  if (call == "cuDeviceGetCount") *number = 1;
  if (call == "cuDeviceGetAttribute") {
    *number = attribute(static_cast<int>(reinterpret_cast<std::intptr_t>(second)));
  }
  if (call == "cuDeviceTotalMem_v2" || call == "cuMemGetInfo_v2") {
    *static_cast<std::size_t*>(first) = memory_bytes;
  }
  if (call == "cuMemGetAddressRange_v2") {
    *static_cast<Address*>(first) = 0x10000;
    *static_cast<std::size_t*>(second) = 4096;
  }
  return call == "cuModuleLoadData" || call == "cuMemRetainAllocationHandle" ? error_not_supported
                                                                             : success;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the driver fixes these names.
#define BIFOVEA_FAKE(name, signature)              \
  extern "C" int name(void* first, void* second) { \
    return answer(#name, first, second);           \
  }
BIFOVEA_CUDA_DRIVER_CALLS(BIFOVEA_FAKE)

// NVRTC asks for this to reach the driver's cache, and calls it without checking that it is there.
extern "C" int cuGetExportTable() {
  return error_not_supported;
}
// NOLINTEND(readability-identifier-naming)
