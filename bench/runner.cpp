#include "bench/runner.hpp"

#include <map>
#include <set>

namespace bifovea::bench {
namespace {

bool has_one_of(const std::filesystem::path& folder, const std::string& names) {
  std::istringstream alternatives(names);
  for (std::string name; std::getline(alternatives, name, '|');) {
    if (std::error_code ignored; std::filesystem::exists(folder / name, ignored)) return true;
  }
  return false;
}

std::optional<Job> load_inputs(const Workload& workload, const DataFolder& data, Results& results) {
  if (workload.needs_data && !data) {
    results.skipped.push_back({workload.name, {}, "its inputs cannot be rendered; give --data"});
    return std::nullopt;
  }
  for (const std::string& names : workload.files) {
    if (!data || has_one_of(*data, names)) continue;
    const std::string first = *data / names.substr(0, names.find('|'));
    results.skipped.push_back({workload.name, {}, first + " is missing"});
    return std::nullopt;
  }
  try {
    return workload.load_inputs(data);
  } catch (const Error& error) {
    results.failures.push_back({workload.name, {}, error.what()});
    return std::nullopt;
  }
}

Measurement measure(const std::string& name, const Job& job, const Device& device, int runs) {
  Queue queue(device);
  const auto [times, checksum] = job(queue, runs);
  return {name, device.info().id, times, checksum};
}

}  // namespace

Results run(const Plan& plan, const std::function<void(const std::string&)>& on_step) {
  Results results;
  std::map<std::string, Device> opened;
  for (const Workload& workload : plan.workloads) {
    const auto job = load_inputs(workload, plan.data, results);
    std::set<std::string> checksums;
    for (const DeviceInfo& device : plan.devices) {
      on_step(workload.name + " on " + device.id);
      if (!job) continue;
      try {
        if (!opened.contains(device.id)) {
          opened.emplace(device.id, Device::open(device.id, plan.options));
        }
        results.measurements.push_back(
            measure(workload.name, *job, opened.at(device.id), plan.runs));
        checksums.insert(results.measurements.back().checksum);
      } catch (const Error& error) {
        results.failures.push_back({workload.name, device.id, error.what()});
      }
    }
    if (checksums.size() > 1) results.mismatches.push_back(workload.name);
  }
  return results;
}

}  // namespace bifovea::bench
