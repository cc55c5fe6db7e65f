#include <bifovea/bench/merge.hpp>

#include <algorithm>
#include <set>

namespace bifovea::bench {
namespace {

/// Each file's name, or its number too where that is not enough.
std::vector<std::string> labels_of(const std::vector<StoredRun>& runs) {
  std::vector<std::string> labels;
  labels.reserve(runs.size());
  for (const StoredRun& run : runs) labels.push_back(run.file.stem().string());
  if (std::set(labels.begin(), labels.end()).size() == labels.size()) return labels;
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] += detail::concat('-', i + 1);
  return labels;
}

bool share_an_id(const std::vector<StoredRun>& runs) {
  std::set<std::string> ids;
  for (const StoredRun& run : runs) {
    for (const DeviceRecord& device : run.results.devices) {
      if (!ids.insert(device.info.id).second) return true;
    }
  }
  return false;
}

void prefix_ids(Results& results, const std::string& prefix) {
  for (DeviceRecord& device : results.devices) device.info.id.insert(0, prefix);
  for (Measurement& result : results.measurements) result.device.insert(0, prefix);
  for (auto* list : {&results.skipped, &results.failures}) {
    for (Failure& failure : *list) {
      if (failure.device) failure.device->insert(0, prefix);
    }
  }
  if (!results.peers) return;
  for (Peer& peer : *results.peers) {
    for (std::string& device : peer.devices) device.insert(0, prefix);
  }
}

/// The same model under the same back end, or else whatever has the same id.
const DeviceInfo* like_of(const DeviceInfo& device, const Results& baseline) {
  const auto likeness = [&](const DeviceRecord& other) {
    const bool same_model = other.info.name == device.name && other.info.backend == device.backend;
    return (same_model ? 2 : 0) + (other.info.id == device.id ? 1 : 0);
  };
  const auto best = std::ranges::max_element(baseline.devices, {}, likeness);
  return likeness(*best) > 0 ? &best->info : nullptr;
}

/// For each device of the later runs, its like in the first. The pointers follow a change of ids.
using Likes = std::vector<std::pair<const DeviceInfo*, const DeviceInfo*>>;

Likes pair_devices(const std::vector<StoredRun>& runs) {
  Likes likes;
  for (std::size_t i = 1; i < runs.size(); ++i) {
    for (const DeviceRecord& device : runs[i].results.devices) {
      if (const DeviceInfo* like = like_of(device.info, runs[0].results)) {
        likes.emplace_back(&device.info, like);
      }
    }
  }
  return likes;
}

template <class Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

Results joined(const std::vector<StoredRun>& runs) {
  Results all{runs[0].results.inputs, runs[0].results.kernels};
  for (const auto& [file, results] : runs) {
    if (results.inputs != all.inputs) all.inputs = "mixed";
    if (results.kernels != all.kernels) all.kernels = "mixed";
    for (const DeviceRecord& device : results.devices) {
      all.devices.push_back(device);
      if (!device.file) all.devices.back().file = file.filename().string();
    }
    append(all.measurements, results.measurements);
    append(all.skipped, results.skipped);
    append(all.failures, results.failures);
    if (results.peers) append(all.peers ? *all.peers : all.peers.emplace(), *results.peers);
    for (const std::string& workload : results.mismatches) {
      if (std::ranges::count(all.mismatches, workload) == 0) all.mismatches.push_back(workload);
    }
  }
  std::vector<Measurement> in_order;
  for (const ResultGroup& group : group_by_workload(all)) {
    for (const Measurement* result : group) in_order.push_back(*result);
  }
  std::ranges::stable_sort(in_order, {}, &Measurement::is_sized);
  all.measurements = std::move(in_order);
  find_mismatches(all);
  return all;
}

void compare(const std::string& device, const std::string& baseline, Merged& merged,
             std::vector<Comparison>& comparisons) {
  const std::vector<Failure>& failures = merged.results.failures;
  for (const ResultGroup& group : group_by_workload(merged.results)) {
    const auto before = std::ranges::find(group, baseline, &Measurement::device);
    if (before == group.end()) continue;
    const std::string& workload = (*before)->workload;
    if (const auto after = std::ranges::find(group, device, &Measurement::device);
        after != group.end()) {
      comparisons.push_back(
          {workload, device, baseline, (*after)->times.median_ms / (*before)->times.median_ms});
      continue;
    }
    const auto failure = std::ranges::find_if(failures, [&](const Failure& one) {
      return one.device.value_or(device) == device &&
             (one.workload == workload || one.workload == every_workload);
    });
    if (failure != failures.end()) {
      merged.newly_failing.push_back({workload, device, failure->reason});
    }
  }
}

}  // namespace

Merged merge(std::vector<StoredRun> runs) {
  const Likes likes = pair_devices(runs);
  if (share_an_id(runs)) {
    const std::vector<std::string> labels = labels_of(runs);
    for (std::size_t i = 0; i < runs.size(); ++i) prefix_ids(runs[i].results, labels[i] + '/');
  }
  Merged merged{joined(runs), {}};
  std::vector<Comparison> comparisons;
  for (const auto& [device, like] : likes) compare(device->id, like->id, merged, comparisons);
  if (!comparisons.empty()) merged.results.comparisons = std::move(comparisons);
  if (runs.size() == 1) merged.results.comparisons = runs[0].results.comparisons;
  return merged;
}

}  // namespace bifovea::bench
