#include "bench/workload.hpp"

#include <algorithm>

#include "bench/cut_workloads.hpp"
#include "bench/faces_workloads.hpp"
#include "bench/label_workloads.hpp"
#include "bench/motion_workloads.hpp"
#include "bench/saliency_workloads.hpp"
#include "bench/stereo_workloads.hpp"
#include "runtime/text.hpp"

namespace bifovea::bench {

Times time_on(Queue& queue, int runs, const std::function<void()>& enqueue) {
  return time_calls(
      [&] {
        enqueue();
        queue.finish();
      },
      runs);
}

std::string components_checksum(const std::vector<Component>& components) {
  std::vector<double> numbers;
  for (const auto& [box, area, centre_x, centre_y] : components) {
    for (const int whole : {box.x, box.y, box.width, box.height, area}) numbers.push_back(whole);
    numbers.insert(numbers.end(), {centre_x, centre_y});
  }
  return detail::checksum(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

std::vector<Workload> select_workloads(const std::vector<std::string>& parts) {
  std::vector<Workload> workloads;
  for (const auto& group : {stereo_workloads(), motion_workloads(), label_workloads(),
                            cut_workloads(), faces_workloads(), saliency_workloads()}) {
    workloads.insert(workloads.end(), group.begin(), group.end());
  }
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
