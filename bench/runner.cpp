#include "bench/runner.hpp"

#include <map>
#include <set>

namespace bifovea::bench {
namespace {

std::optional<JobMaker> load_inputs(const Workload& workload, const DataFolder& data,
                                    Results& results) {
  for (const std::filesystem::path& file : workload.files) {
    if (std::error_code ignored; data && !std::filesystem::exists(*data / file, ignored)) {
      results.skipped.push_back({workload.name, {}, (*data / file).string() + " is missing"});
      return std::nullopt;
    }
  }
  try {
    return workload.load_inputs(data);
  } catch (const Error& error) {
    results.failures.push_back({workload.name, {}, error.what()});
    return std::nullopt;
  }
}

Measurement measure(const std::string& name, const JobMaker& make_job, const Device& device,
                    int runs) {
  Queue queue(device);
  const Job job = make_job(queue);
  const Times times = time_calls(
      [&] {
        job.enqueue(queue);
        queue.finish();
      },
      runs);
  return {name, device.info().id, times, job.checksum(queue)};
}

}  // namespace

Results run(const Plan& plan, const std::function<void(const std::string&)>& on_step) {
  Results results;
  std::map<std::string, Device> opened;
  for (const Workload& workload : plan.workloads) {
    const auto make_job = load_inputs(workload, plan.data, results);
    std::set<std::string> checksums;
    for (const DeviceInfo& device : plan.devices) {
      on_step(workload.name + " on " + device.id);
      if (!make_job) continue;
      try {
        if (!opened.contains(device.id)) {
          opened.emplace(device.id, Device::open(device.id, plan.options));
        }
        results.measurements.push_back(
            measure(workload.name, *make_job, opened.at(device.id), plan.runs));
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
