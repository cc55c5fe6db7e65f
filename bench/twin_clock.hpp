#pragma once

#include <map>

#include "bench/results.hpp"
#include "bench/workload.hpp"

namespace bifovea::bench {

/// Times the serial twins, each once for all devices. One that would be slow is not run: its time
/// is scaled from the largest size at which it was, and marked so.
class TwinClock {
 public:
  std::optional<TwinTime> time(const Workload& workload, const Job& job);

 private:
  struct Pace {
    std::string workload;
    double work;
    double milliseconds;
  };

  TwinTime run(const Workload& workload, const Job& job);
  /// Runs the algorithm's smallest size, if nothing is known of it yet.
  const Pace* pace_of(const std::string& algorithm);

  std::map<std::string, TwinTime> by_workload_;
  std::map<std::string, Pace> by_algorithm_;
};

}  // namespace bifovea::bench
