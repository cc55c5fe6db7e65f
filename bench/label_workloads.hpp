#pragma once

#include "bench/workload.hpp"

namespace bifovea::bench {

std::vector<Workload> label_workloads();

}  // namespace bifovea::bench
