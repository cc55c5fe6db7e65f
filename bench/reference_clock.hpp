#pragma once

#include <map>

#include <bifovea/bench/results.hpp>
#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

/// Times the serial references, each once for all devices. One that would be slow is not run: its
/// time is scaled from the largest size at which it was, and marked so.
class ReferenceClock {
 public:
  std::optional<ReferenceTime> time(const Workload& workload, const Job& job);

 private:
  struct Pace {
    std::string workload;
    double work;
    double milliseconds;
  };

  ReferenceTime run(const Workload& workload, const Job& job);
  /// Runs the algorithm's smallest size, if nothing is known of it yet.
  const Pace* pace_of(const Workload& workload);

  std::map<std::string, ReferenceTime> by_workload_;
  std::map<std::string, Pace> by_algorithm_;
};

}  // namespace bifovea::bench
