#pragma once

#include <nlohmann/json_fwd.hpp>

#include <bifovea/device.hpp>

namespace bifovea::cli {

const char* kind_name(DeviceKind kind);

nlohmann::ordered_json device_json(const DeviceInfo& device);

}  // namespace bifovea::cli
