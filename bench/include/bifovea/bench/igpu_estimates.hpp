// The times that we expect of three Intel iGPUs, from bench/igpu_estimates.csv.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <bifovea/device.hpp>

namespace bifovea::bench {

/// The table's columns.
inline const std::vector<std::string> igpu_names{"uhd-620", "iris-xe", "lunar-lake"};

struct IgpuEstimate {
  std::string workload;
  /// For each of `igpu_names`: one frame, with its inputs on the device.
  std::map<std::string, double> milliseconds = {};
};

/// Throws a FileError that names the line of any fault.
std::vector<IgpuEstimate> parse_igpu_estimates(std::string_view csv);

/// The rows of the table that is built in.
std::vector<IgpuEstimate> igpu_estimates();

bool is_intel_igpu(const DeviceInfo& device);

/// The one of `igpu_names` that is most like the device.
std::string nearest_igpu(const DeviceInfo& device);

}  // namespace bifovea::bench
