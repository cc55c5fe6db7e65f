// Checks a device against results that are known to be right.
#pragma once

#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

/// Every algorithm on a small rendered scene of odd sides. Each has its algorithm's name.
std::vector<Workload> selftest_workloads(const std::string& face_model);

/// Empty for an algorithm that has none.
std::string known_checksum(const std::string& algorithm);

struct Check {
  std::string algorithm;
  std::string expected;
  std::string found = {};  ///< Empty after an error.
  std::string error = {};
  double milliseconds = 0;  ///< With any compiling.

  [[nodiscard]] bool passed() const { return error.empty() && found == expected; }
};

/// A fault of the device goes into the check, and is not thrown.
Check check(const Workload& workload, const Device& device);

}  // namespace bifovea::bench
