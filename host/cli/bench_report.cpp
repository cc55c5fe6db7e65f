#include "host/cli/bench_report.hpp"

#include <nlohmann/json.hpp>

#include "host/cli/console.hpp"
#include "host/cli/device_json.hpp"

namespace bifovea::cli {
namespace {

using nlohmann::ordered_json;

constexpr int format_version = 1;

ordered_json measurement_json(const bench::Measurement& result) {
  return {{"workload", result.workload},         {"device", result.device},
          {"median_ms", result.times.median_ms}, {"min_ms", result.times.min_ms},
          {"p90_ms", result.times.p90_ms},       {"runs", result.times.runs},
          {"checksum", result.checksum}};
}

ordered_json failure_json(const bench::Failure& failure) {
  ordered_json object{{"workload", failure.workload}, {"reason", failure.reason}};
  if (!failure.device.empty()) object["device"] = failure.device;
  return object;
}

template <class Item>
ordered_json array_of(const std::vector<Item>& items, ordered_json (*convert)(const Item&)) {
  ordered_json array = ordered_json::array();
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace

std::string bench_json(const bench::Plan& plan, const bench::Results& results) {
  return json_text({{"format", "bifovea-bench"},
                    {"format_version", format_version},
                    {"bifovea_version", BIFOVEA_VERSION},
                    {"inputs", plan.data ? "data" : "rendered"},
                    {"kernels", kernel_choice_names[static_cast<int>(plan.options.kernels)]},
                    {"device", plan.devices.front().id},
                    {"devices", array_of(plan.devices, device_json)},
                    {"results", array_of(results.measurements, measurement_json)},
                    {"skipped", array_of(results.skipped, failure_json)},
                    {"failures", array_of(results.failures, failure_json)},
                    {"mismatches", results.mismatches}});
}

void print_bench_table(const bench::Plan& plan, const bench::Results& results) {
  std::vector<std::vector<std::string>> rows{
      {"workload", "device", "median ms", "min ms", "p90 ms", "runs", "checksum"}};
  for (const auto& [workload, device, times, checksum] : results.measurements) {
    rows.push_back({workload, device, fixed(times.median_ms, 4), fixed(times.min_ms, 4),
                    fixed(times.p90_ms, 4), std::to_string(times.runs), checksum});
  }
  for (const bench::Failure& skipped : results.skipped) {
    rows.push_back({skipped.workload, "skipped: " + skipped.reason});
  }
  print_table(rows);
  print("\n");
  for (const DeviceInfo& device : plan.devices) print(device.id + " is " + device.name + '\n');
  if (!plan.data) print("The inputs are rendered scenes of the real ones' sizes; see --data.\n");
}

}  // namespace bifovea::cli
