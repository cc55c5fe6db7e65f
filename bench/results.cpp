#include <bifovea/bench/results.hpp>

#include <algorithm>
#include <map>

#include <bifovea/internal/device_access.hpp>
#include <bifovea/platform/machine.hpp>

namespace bifovea::bench {

const char* library_version() {
  return BIFOVEA_VERSION;
}

DeviceRecord record_of(const DeviceInfo& device, KernelChoice kernels) {
  return {device,
          library_version(),
          kernel_choice_names[static_cast<int>(kernels)],
          system::system_name(),
          system::processor_name(),
          system::time_now()};
}

DeviceRecord record_of(const Device& device) {
  DeviceRecord record = record_of(device.info(), detail::options_of(device).kernels);
  const detail::Choices& choices = detail::tuning_of(device).choices;
  record.tuning.emplace(choices.begin(), choices.end());
  return record;
}

std::span<const Peer> all_peers(const Results& results) {
  return results.peers ? *results.peers : std::span<const Peer>();
}

std::vector<ResultGroup> group_by_workload(const Results& results) {
  std::vector<ResultGroup> groups;
  std::map<std::pair<std::string, std::optional<std::string>>, std::size_t> places;
  for (const Measurement& result : results.measurements) {
    const auto [place, is_new] =
        places.try_emplace({result.workload, result.inputs}, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(&result);
  }
  return groups;
}

bool checksums_agree(const ResultGroup& group) {
  const std::string& first = group.front()->checksum;
  return std::ranges::all_of(group, [&](const Measurement* result) {
    return result->checksum == first &&
           (!result->reference || result->reference->checksum.value_or(first) == first);
  });
}

void find_mismatches(Results& results) {
  for (const ResultGroup& group : group_by_workload(results)) {
    const std::string& workload = group.front()->workload;
    if (!checksums_agree(group) && std::ranges::count(results.mismatches, workload) == 0) {
      results.mismatches.push_back(workload);
    }
  }
}

}  // namespace bifovea::bench
