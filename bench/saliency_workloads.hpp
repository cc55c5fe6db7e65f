#pragma once

#include "bench/workload.hpp"

namespace bifovea::bench {

std::vector<Workload> saliency_workloads();

}  // namespace bifovea::bench
