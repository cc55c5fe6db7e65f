#pragma once

#include "bench/timing.hpp"
#include "bench/workload.hpp"

namespace bifovea::bench {

struct Plan {
  std::vector<Workload> workloads;
  std::vector<DeviceInfo> devices;
  DataFolder data;
  int runs = least_runs;
  DeviceOptions options;
};

struct Measurement {
  std::string workload;
  std::string device;
  Times times;
  std::string checksum;
};

struct Failure {
  std::string workload;
  std::string device;  ///< Empty if no device was at fault.
  std::string reason;
};

struct Results {
  std::vector<Measurement> measurements;
  std::vector<Failure> skipped;  ///< Their files are not in the data folder.
  std::vector<Failure> failures;
  std::vector<std::string> mismatches;  ///< Workloads whose checksums differ between devices.
};

/// Times each workload on each device. One that fails does not stop the others.
Results run(const Plan& plan, const std::function<void(const std::string&)>& on_step);

}  // namespace bifovea::bench
