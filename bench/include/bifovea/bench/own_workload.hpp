// What compare() is made of, for the Python package to share.
#pragma once

#include <bifovea/compare.hpp>

namespace bifovea::bench {

/// A user's work on one device. Each returns when its results are complete.
struct OwnRuns {
  std::function<void()> on_device;
  std::function<void()> with_transfers;
  std::function<std::string()> checksum;
};

/// A DeviceError of one device is noted, and the rest go on. `size` is that of the first input.
Verdict judge(const std::string& name, Size size,
              const std::function<OwnRuns(const DeviceInfo&)>& prepare,
              const CompareOptions& options);

}  // namespace bifovea::bench
