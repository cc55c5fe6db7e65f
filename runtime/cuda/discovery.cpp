#include <array>

#include "cuda/objects.hpp"

namespace bifovea {
namespace cuda {
namespace {

using detail::concat;

void check(Result result) {
  if (result != success) {
    throw DeviceError(concat("cannot list the NVIDIA cards: ", driver().describe(result)));
  }
}

backend::Candidate describe(int ordinal) {
  const Driver& api = driver();
  int handle = 0;
  check(api.cuDeviceGet(&handle, ordinal));
  const auto attribute = [&](int which) {
    int value = 0;
    check(api.cuDeviceGetAttribute(&value, which, handle));
    return value;
  };
  std::array<char, 256> name{};
  check(api.cuDeviceGetName(name.data(), name.size() - 1, handle));

  DeviceInfo info;
  info.id = concat("cuda:", ordinal);
  info.backend = "cuda";
  info.name = name.data();
  info.vendor = "NVIDIA";
  info.kind = DeviceKind::gpu;
  info.compute_units = attribute(device_multiprocessor_count);
  info.max_group_size = attribute(device_max_threads_per_block);
  info.local_memory_bytes = attribute(device_max_shared_memory_per_block);
  check(api.cuDeviceTotalMem_v2(&info.memory_bytes, handle));
  info.max_allocation_bytes = info.memory_bytes;
  // Any card can reach pinned memory over its bus, and so stand in for a Jetson in tests.
  info.unified_memory =
      attribute(device_integrated) == 1 || system::environment("BIFOVEA_AS_JETSON").has_value();
  backend::describe_nvidia(info, attribute(device_compute_capability_major),
                           attribute(device_compute_capability_minor));

  const Compiler compiler = Compiler::find(info.compute_capability, api.version / 1000);
  info.driver = concat("CUDA ", api.version / 1000, '.', api.version % 1000 / 10, ", NVRTC ",
                       compiler.version());
  return {info, [=] { return std::make_unique<Card>(handle, info, compiler); }};
}

}  // namespace
}  // namespace cuda

std::vector<backend::Candidate> backend::find_cuda_devices() {
  int count = 0;
  cuda::check(cuda::driver().cuDeviceGetCount(&count));
  std::vector<Candidate> found;
  std::string reason = "the NVIDIA driver shows no card";
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    try {
      found.push_back(cuda::describe(ordinal));
    } catch (const DeviceError& error) {
      reason = error.what();  // One card that the compiler does not know must not hide the others.
    }
  }
  if (found.empty()) throw DeviceError(reason);
  return found;
}

}  // namespace bifovea
