// Why an Intel GPU that is in the machine is not among the devices, and what to do about it.
#pragma once

#include <bifovea/device.hpp>
#include <functional>

#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/machine.hpp>

namespace bifovea::io {

struct UnusableGpu {
  std::string address;  ///< On the PCI bus.
  std::string model;    ///< Such as "8086:5917".
  std::vector<std::string> advice;
};

/// Where the facts come from.
struct Machine {
  std::filesystem::path root = "/";  ///< Of sys/, dev/ and etc/.
  std::function<system::NodeAccess(const std::filesystem::path&)> access = system::access_to;
  /// If it is set, the OpenCL loader looks there and not in /etc.
  std::optional<std::string> vendors_variable = system::environment("OCL_ICD_VENDORS");
};

std::vector<UnusableGpu> unusable_intel_gpus(const std::vector<DeviceInfo>& usable,
                                             const Machine& machine);

}  // namespace bifovea::io
