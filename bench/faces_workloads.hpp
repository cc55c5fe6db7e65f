#pragma once

#include "bench/workload.hpp"

namespace bifovea::bench {

std::vector<Workload> faces_workloads();

}  // namespace bifovea::bench
