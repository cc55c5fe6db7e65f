// One workload on one device.
#pragma once

#include <bifovea/bench/energy.hpp>
#include <bifovea/bench/results.hpp>
#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

/// An open device, and what measures it.
struct Station {
  Device device;
  std::optional<double> bandwidth_gb_s = {};
  std::optional<EnergyCounter> energy = {};
};

enum class Detail { times_only, everything };

/// All but the reference's figures.
Measurement measure(const Workload& workload, const Job& job, const Station& station,
                    const Method& method, Detail level);

}  // namespace bifovea::bench
