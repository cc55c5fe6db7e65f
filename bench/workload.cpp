#include "bench/workload.hpp"

#include <algorithm>

#include "bench/stereo_workloads.hpp"
#include "runtime/text.hpp"

namespace bifovea::bench {

std::vector<Workload> select_workloads(const std::vector<std::string>& parts) {
  std::vector<Workload> workloads = stereo_workloads();
  if (parts.empty()) return workloads;

  std::string names;
  for (const Workload& workload : workloads) names += "\n  " + workload.name;
  for (const std::string& part : parts) {
    const auto is_named = [&](const Workload& one) { return detail::contains(one.name, part); };
    if (std::none_of(workloads.begin(), workloads.end(), is_named)) {
      throw ParameterError(
          detail::concat("no workload is named \"", part, "\"; there are:", names));
    }
  }
  std::erase_if(workloads, [&](const Workload& workload) {
    return std::none_of(parts.begin(), parts.end(), [&](const std::string& part) {
      return detail::contains(workload.name, part);
    });
  });
  return workloads;
}

}  // namespace bifovea::bench
