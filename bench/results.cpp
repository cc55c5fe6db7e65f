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

std::vector<Peers> group_peers(const Results& results) {
  std::vector<Peers> groups;
  std::map<std::pair<std::string, std::optional<std::string>>, std::size_t> places;
  for (const Measurement& result : results.measurements) {
    const auto [place, is_new] =
        places.try_emplace({result.workload, result.inputs}, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(&result);
  }
  return groups;
}

bool checksums_agree(const Peers& peers) {
  const std::string& first = peers.front()->checksum;
  return std::ranges::all_of(peers, [&](const Measurement* result) {
    return result->checksum == first &&
           (!result->reference || result->reference->checksum.value_or(first) == first);
  });
}

void find_mismatches(Results& results) {
  for (const Peers& peers : group_peers(results)) {
    const std::string& workload = peers.front()->workload;
    if (!checksums_agree(peers) && std::ranges::count(results.mismatches, workload) == 0) {
      results.mismatches.push_back(workload);
    }
  }
}

}  // namespace bifovea::bench
