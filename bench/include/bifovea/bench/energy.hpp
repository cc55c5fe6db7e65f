#pragma once

#include <bifovea/device.hpp>
#include <filesystem>
#include <functional>

namespace bifovea::bench {

struct EnergyCounter {
  std::string source;
  /// Since some fixed time. It rises in steps, and throws an Error if it cannot be read.
  std::function<double()> joules;
};

/// NVML's for an NVIDIA card, and RAPL's for whatever is in the processor's package. Throws an
/// Error that says why there is none. /sys is sought below `root`.
EnergyCounter find_energy_counter(const DeviceInfo& device,
                                  const std::filesystem::path& root = "/");

/// The mean power while `call` is repeated, times its mean time. Nothing if the counter stands
/// still or fails.
std::optional<double> millijoules_per_call(const EnergyCounter& counter,
                                           const std::function<void()>& call);

}  // namespace bifovea::bench
