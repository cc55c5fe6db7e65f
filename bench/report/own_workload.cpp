#include <bifovea/bench/own_workload.hpp>

#include <bifovea/bench/checksums.hpp>
#include <bifovea/bench/html.hpp>
#include <bifovea/bench/results_json.hpp>
#include <bifovea/platform/files.hpp>

namespace bifovea {
namespace bench {
namespace {

std::vector<DeviceInfo> devices_to_compare(const std::vector<std::string>& selectors) {
  std::vector<DeviceInfo> devices =
      selectors.empty() ? list_devices().devices : std::vector<DeviceInfo>();
  for (const std::string& selector : selectors) {
    const DeviceInfo found = find_device(selector);
    if (std::ranges::count(devices, found.id, &DeviceInfo::id) == 0) devices.push_back(found);
  }
  if (devices.empty()) find_device("auto");  // It throws the reason.
  return devices;
}

Measurement measure_own(const std::string& name, Size size, const DeviceInfo& device,
                        const OwnRuns& runs, int count) {
  Measurement result{
      name,       device.id,  time_calls(runs.on_device, count), runs.checksum(), "data", name,
      size.width, size.height};
  result.with_transfers = time_calls(runs.with_transfers, count);
  return result;
}

}  // namespace

Verdict judge(const std::string& name, Size size,
              const std::function<OwnRuns(const DeviceInfo&)>& prepare,
              const CompareOptions& options) {
  constexpr int most_runs = 1'000'000;
  detail::require_range("the number of runs", options.runs, 1, most_runs);
  if (name.empty() || name.find('@') != std::string::npos)
    throw ParameterError("a workload needs a name with no @, which marks a size in a report");
  for (const std::filesystem::path& path : {options.json, options.html}) {
    if (!path.empty()) system::require_writable(path);
  }
  if (!options.json.empty() && options.json == options.html)
    throw ParameterError("the JSON and the HTML need a file each");
  Results results{"data", kernel_choice_names[0]};
  Verdict verdict;
  for (const DeviceInfo& device : devices_to_compare(options.devices)) {
    results.devices.push_back(record_of(device, KernelChoice::fastest));
    try {
      const Measurement& made = results.measurements.emplace_back(
          measure_own(name, size, device, prepare(device), options.runs));
      verdict.standings.push_back(
          {device, made.times.median_ms, made.with_transfers->median_ms, made.checksum});
    } catch (const DeviceError& error) {
      results.failures.push_back({name, device.id, error.what()});
      verdict.standings.push_back({.device = device, .error = error.what()});
    }
  }
  find_mismatches(results);
  verdict.agrees = results.mismatches.empty() && results.failures.empty();
  if (!options.json.empty()) system::PendingFile(options.json, to_json(results)).commit();
  if (!options.html.empty()) system::PendingFile(options.html, to_html(results)).commit();
  return verdict;
}

}  // namespace bench

Verdict compare(const std::string& name, const Pipeline::Steps& steps,
                const std::vector<HostArray>& inputs, const CompareOptions& options) {
  if (inputs.empty()) throw ParameterError("a workload needs at least one input");
  const auto prepare = [&](const DeviceInfo& device) -> bench::OwnRuns {
    const auto queue = std::make_shared<Queue>(Device::open(device.id));
    const auto pipeline = std::make_shared<Pipeline>(steps);
    const auto uploaded = [&inputs, queue] {
      Pipeline::Arrays arrays;
      for (const HostArray& input : inputs) arrays.push_back(queue->upload(input));
      return arrays;
    };
    return {[=, arrays = uploaded()] {
              pipeline->run(*queue, arrays);
              queue->finish();
            },
            [=] {
              for (const DeviceArray& result : pipeline->run(*queue, uploaded()))
                std::ignore = queue->download(result);
            },
            [=] {
              std::string parts;
              for (const DeviceArray& result : pipeline->run(*queue, uploaded()))
                parts += bench::values_checksum(queue->download(result).bytes());
              return detail::checksum(parts);
            }};
  };
  return bench::judge(name, inputs[0].shape().size, prepare, options);
}

}  // namespace bifovea
