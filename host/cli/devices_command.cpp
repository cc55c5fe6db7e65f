#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <bifovea/error.hpp>

#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/device_json.hpp"

namespace bifovea::cli {
namespace {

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

void print_as_json(const DeviceList& list, const std::optional<std::string>& chosen) {
  nlohmann::ordered_json object{{"device", nullptr},
                                {"devices", nlohmann::json::array()},
                                {"missing", nlohmann::json::array()}};
  if (chosen) object["device"] = *chosen;
  for (const DeviceInfo& device : list.devices) object["devices"].push_back(device_json(device));
  for (const auto& [backend, reason] : list.missing) {
    object["missing"].push_back({{"backend", backend}, {"reason", reason}});
  }
  print(json_text(object));
}

void print_as_table(const DeviceList& list, const std::optional<std::string>& chosen) {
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
}

ExitStatus run(const CommonOptions& common) {
  const DeviceList list = list_devices();
  (common.json ? print_as_json : print_as_table)(list, chosen_id(list, common.device));
  return done;
}

}  // namespace

Command add_devices_command(CLI::App& app) {
  CLI::App* parser =
      app.add_subcommand("devices", "List the devices, and why a back end is missing");
  parser->footer("Example:\n  bifovea devices --json");
  return {parser, run};
}

}  // namespace bifovea::cli
