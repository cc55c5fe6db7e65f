#include "report/roster.hpp"

#include <algorithm>

#include <bifovea/bench/workload_names.hpp>

namespace bifovea::bench {
namespace {

constexpr int colour_count = 8;

/// PoCL's own name for a processor begins with its compiler's target.
std::string plain_name(const DeviceRecord& device) {
  const DeviceInfo& info = device.info;
  const bool by_processor = info.kind == DeviceKind::cpu && !device.processor.value_or("").empty();
  const std::string backend = info.backend == "cuda"     ? "CUDA"
                              : info.backend == "opencl" ? "OpenCL"
                                                         : info.backend;
  return detail::concat(by_processor ? *device.processor : info.name, " (", backend,
                        device.kernels == "portable" ? ", portable kernels" : "", ')');
}

}  // namespace

Roster::Roster(const Results& all) : results(all), groups(group_by_workload(all)) {
  std::map<std::string, int> bearers;
  for (const DeviceRecord& device : all.devices) ++bearers[plain_name(device)];
  for (const DeviceRecord& device : all.devices) {
    const std::string name = plain_name(device);
    names_[device.info.id] = bearers[name] > 1 ? name + ", " + device.info.id : name;
    const auto native = std::ranges::find_if(all.devices, [&](const DeviceRecord& other) {
      return device.kernels == "portable" && other.kernels != "portable" &&
             other.info.backend == device.info.backend && same_hardware(other, device);
    });
    if (native == all.devices.end()) {
      contenders.push_back(&device);
    } else {
      native_and_portable.emplace_back(&*native, &device);
    }
  }
}

std::string Roster::name(const std::string& id) const {
  const auto known = names_.find(id);
  return known == names_.end() ? id : known->second;
}

Markup Roster::label(const std::string& id) const {
  return tag("span", name(id), "device " + colour_class(id));
}

std::string Roster::colour_class(const std::string& id) const {
  const auto device = std::ranges::find_if(
      results.devices, [&](const DeviceRecord& record) { return record.info.id == id; });
  return detail::concat('d', (device - results.devices.begin()) % colour_count);
}

Markup Roster::title(const ResultGroup& group) const {
  const Measurement& first = *group.front();
  const Markup words = element("span", {{"title", first.workload}}, title_of(first.workload));
  const bool inputs_vary = std::ranges::any_of(groups, [&](const ResultGroup& other) {
    return other.front()->workload == first.workload && other.front()->inputs != first.inputs;
  });
  return inputs_vary ? words + " " + tag("small", first.inputs.value_or("")) : words;
}

const Measurement* result_on(const DeviceRecord& device, const ResultGroup& group) {
  const auto found = std::ranges::find(group, device.info.id, &Measurement::device);
  return found == group.end() ? nullptr : *found;
}

Rivalries rivalries_of(const DeviceRecord& device, const Roster& roster) {
  Rivalries all;
  for (const ResultGroup& group : roster.groups) {
    const Measurement* ours = result_on(device, group);
    if (ours == nullptr || ours->is_video()) continue;
    const std::vector<PeerResult> peers = peer_results(*ours, roster.results);
    if (peers.empty()) continue;
    const std::optional<std::string>& hardware = peers[0].peer->hardware;
    const bool shares_gpu = device.info.kind == DeviceKind::gpu && hardware &&
                            detail::contains(device.info.name, *hardware);
    (shares_gpu ? all.on_the_same_gpu : all.on_the_cpu).push_back({&group, ours, peers[0]});
  }
  return all;
}

bool is_featured(const ResultGroup& group) {
  const Measurement& first = *group.front();
  return first.is_sized() ? is_core(first.workload) : !first.is_video();
}

bool same_hardware(const DeviceRecord& one, const DeviceRecord& other) {
  return one.info.name == other.info.name && one.processor == other.processor &&
         one.system == other.system;
}

}  // namespace bifovea::bench
