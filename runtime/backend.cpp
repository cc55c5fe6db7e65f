#include "backend.hpp"

namespace bifovea::backend {

LaunchTime Queue::launch_timed(Kernel& kernel, Grid grid,
                               std::span<const detail::Argument> arguments) {
  const std::shared_ptr<Event> before = mark();
  launch(kernel, grid, arguments);
  return [before, after = mark()] {
    after->wait();
    return after->milliseconds_since(*before);
  };
}

std::byte* Queue::map(const detail::Region& /*region*/, detail::Direction /*direction*/) {
  throw DeviceError("this device cannot map its memory");
}

void Queue::unmap(const detail::Region& /*region*/, std::byte* /*mapped*/) {
  throw DeviceError("this device cannot map its memory");
}

std::unique_ptr<Graph> Queue::build_graph(std::span<const Launch> /*launches*/) {
  return nullptr;
}

void Queue::update_graph(Graph& /*graph*/, std::size_t /*index*/, const Launch& /*launch*/) {
  throw DeviceError("this device has no graphs");
}

void Queue::launch_graph(Graph& /*graph*/) {
  throw DeviceError("this device has no graphs");
}

void describe_nvidia(DeviceInfo& info, int capability_major, int capability_minor) {
  info.compute_capability = capability_major * 10 + capability_minor;
  info.lane_support = LaneSupport::nvidia_warps;
  info.lane_count = 32;
  info.registers_per_item = 255;
  info.items_per_unit = items_per_multiprocessor;
}

}  // namespace bifovea::backend
