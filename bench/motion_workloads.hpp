#pragma once

#include "bench/workload.hpp"

namespace bifovea::bench {

std::vector<Workload> motion_workloads();

}  // namespace bifovea::bench
