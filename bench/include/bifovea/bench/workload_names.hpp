#pragma once

#include <string>
#include <vector>

namespace bifovea::bench {

/// These run on every device, whatever its budget, and always on rendered scenes. So any two
/// machines can be compared, as long as the list only grows.
const std::vector<std::string>& core_workloads();
bool is_core(const std::string& workload);

/// What a workload does, in a few plain words. An unknown one keeps its name.
std::string title_of(const std::string& workload);

}  // namespace bifovea::bench
