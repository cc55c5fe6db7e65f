#include "device_limits.hpp"

#include <bifovea/bench/timing.hpp>
#include <bifovea/runtime.hpp>

namespace bifovea::bench {
namespace {

constexpr std::size_t group_bytes = 64 * 8 * 16;
constexpr const char* bandwidth_source = R"(
KERNEL(64) fill(GLOBAL uint4* to) {
  for (uint i = group_x() * 512 + item_id(), n = 0; n < 8; ++n, i += 64) {
    to[i] = make_uint4(i * 0x9e3779b1u, i * 0x85ebca77u, i * 0xc2b2ae3du, i * 0x27d4eb2fu);
  }
}
KERNEL(64) copy(GLOBAL const uint4* from, GLOBAL uint4* to) {
  const uint first = group_x() * 512 + item_id();
  uint4 held[8];
  UNROLLED for (int n = 0; n < 8; ++n) held[n] = from[first + 64 * n];
  UNROLLED for (int n = 0; n < 8; ++n) to[first + 64 * n] = held[n];
})";

}  // namespace

double measure_bandwidth(const Device& device) {
  const DeviceInfo& info = device.info();
  const std::size_t wanted = std::size_t{info.unified_memory ? 128U : 1024U} << 20;
  const std::size_t groups =
      std::min({wanted, info.memory_bytes / 8, info.max_allocation_bytes}) / group_bytes;
  const Grid grid{static_cast<int>(groups), 1};
  const Buffer<std::byte> from(device, groups * group_bytes);
  const Buffer<std::byte> to(device, from.size());
  const Program program(device, "bandwidth", bandwidth_source);
  const Kernel copy = program.kernel("copy");
  Queue queue(device);
  queue.launch(program.kernel("fill"), grid, from);  // Not zeros, which some memory compresses.

  // A CPU's driver copies on one core, and a card's may beat the kernel.
  constexpr int runs = 5;
  const double by_kernel = time_on(queue, runs, [&] { queue.launch(copy, grid, from, to); }).min_ms;
  const double by_driver = time_on(queue, runs, [&] { queue.copy(from, to); }).min_ms;
  return 2e-6 * static_cast<double>(from.size()) / std::min(by_kernel, by_driver);
}

double measure_launch(const Device& device) {
  const Buffer<std::byte> target(device, group_bytes);
  const Kernel fill = Program(device, "bandwidth", bandwidth_source).kernel("fill");
  Queue queue(device);
  return time_on(queue, least_runs, [&] { queue.launch(fill, Grid{1, 1}, target); }).min_ms;
}

}  // namespace bifovea::bench
