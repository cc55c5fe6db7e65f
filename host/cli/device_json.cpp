#include "host/cli/device_json.hpp"

#include <nlohmann/json.hpp>

namespace bifovea::cli {
namespace {

const char* lane_support_name(LaneSupport support) {
  switch (support) {
    case LaneSupport::khronos_sub_groups:
      return "khronos";
    case LaneSupport::intel_sub_groups:
      return "intel";
    case LaneSupport::nvidia_warps:
      return "nvidia";
    case LaneSupport::local_memory:
      break;
  }
  return "emulated";
}

}  // namespace

const char* kind_name(DeviceKind kind) {
  if (kind == DeviceKind::gpu) return "gpu";
  return kind == DeviceKind::cpu ? "cpu" : "other";
}

nlohmann::ordered_json device_json(const DeviceInfo& device) {
  return {{"id", device.id},
          {"name", device.name},
          {"backend", device.backend},
          {"vendor", device.vendor},
          {"driver", device.driver},
          {"kind", kind_name(device.kind)},
          {"compute_units", device.compute_units},
          {"memory_bytes", device.memory_bytes},
          {"unified_memory", device.unified_memory},
          {"max_group_size", device.max_group_size},
          {"local_memory_bytes", device.local_memory_bytes},
          {"sub_groups", lane_support_name(device.lane_support)}};
}

}  // namespace bifovea::cli
