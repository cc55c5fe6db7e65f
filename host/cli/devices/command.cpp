#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <bifovea/bench/results_json.hpp>
#include <bifovea/error.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "diagnostics/intel_advice.hpp"

namespace bifovea::cli {
namespace {

using bench::device_json;
using bench::kind_name;
using Unusable = std::vector<io::UnusableGpu>;

/// The id that other commands would use. Having none is an error only if one was asked for.
std::optional<std::string> chosen_id(const DeviceList& list, const std::string& selector) {
  if (list.devices.empty() && selector.empty()) return std::nullopt;
  try {
    return find_device(selector).id;
  } catch (const DeviceError& error) {
    if (!selector.empty()) throw;
    note(error.what());
    return std::nullopt;
  }
}

void print_as_json(const DeviceList& list, const Unusable& unusable,
                   const std::optional<std::string>& chosen) {
  nlohmann::ordered_json object{{"device", nullptr},
                                {"devices", nlohmann::json::array()},
                                {"missing", nlohmann::json::array()},
                                {"unusable", nlohmann::json::array()}};
  if (chosen) object["device"] = *chosen;
  for (const DeviceInfo& device : list.devices) object["devices"].push_back(device_json(device));
  for (const auto& [backend, reason] : list.missing) {
    object["missing"].push_back({{"backend", backend}, {"reason", reason}});
  }
  for (const auto& [address, model, advice] : unusable) {
    object["unusable"].push_back({{"address", address}, {"model", model}, {"advice", advice}});
  }
  print(json_text(object));
}

void print_as_table(const DeviceList& list, const Unusable& unusable,
                    const std::optional<std::string>& chosen) {
  constexpr double gibibyte = 1 << 30;
  std::vector<std::vector<std::string>> rows;
  for (const DeviceInfo& device : list.devices) {
    rows.push_back({device.id, device.name, kind_name(device.kind),
                    detail::concat(device.compute_units, " units"),
                    fixed(static_cast<double>(device.memory_bytes) / gibibyte, 1) + " GiB"});
    if (device.id == chosen) rows.back().back() += "  (chosen)";
  }
  for (const auto& [backend, reason] : list.missing) {
    rows.push_back({backend, "not available: " + reason});
  }
  print_table(rows);
  for (const auto& [address, model, advice] : unusable) {
    print(detail::concat("\nThe Intel GPU at ", address, " (", model, ") cannot be used:\n"));
    for (const std::string& line : advice) print("  - " + line + '\n');
  }
}

ExitStatus run(const io::Machine& machine, const CommonOptions& common) {
  if (!std::filesystem::is_directory(machine.root)) {
    throw FileError("--sysroot must be a folder, and " + machine.root.string() + " is not one");
  }
  const DeviceList list = list_devices();
  (common.json ? print_as_json : print_as_table)(
      list, io::unusable_intel_gpus(list.devices, machine), chosen_id(list, common.device));
  return done;
}

}  // namespace

Command add_devices_command(CLI::App& app) {
  CLI::App* parser = app.add_subcommand("devices", "List the devices, and why any is missing");
  parser->footer("Example:\n  bifovea devices --json");
  auto root = std::make_shared<std::string>("/");
  parser->add_option("--sysroot", *root, "Seek unusable GPUs in the sys, dev and etc below this")
      ->type_name("DIR");
  return {parser, [root](const CommonOptions& common) { return run({*root}, common); }};
}

}  // namespace bifovea::cli
