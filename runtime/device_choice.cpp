#include "device_choice.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <bifovea/internal/text.hpp>
#include <bifovea/platform/environment.hpp>

#include "device_state.hpp"

namespace bifovea {
namespace detail {
namespace {

std::array<BackendEntry, 2> all_backends() {
  return {{{"cuda", backend::find_cuda_devices}, {"opencl", backend::find_opencl_devices}}};
}

auto merit(const DeviceInfo& device) {
  return std::tuple(device.kind == DeviceKind::gpu, device.kind == DeviceKind::cpu,
                    !device.unified_memory, device.compute_units);
}

bool names_backend(const std::string& selector, const BackendEntry& entry) {
  return selector == entry.name || selector.starts_with(entry.name + ':');
}

bool selects(const std::string& selector, const DeviceInfo& device) {
  return selector == "auto" || selector == device.backend || selector == device.id ||
         contains(lower_case(device.name), selector);
}

backend::Candidate choose_installed(std::string_view selector) {
  if (!selector.empty()) return choose_device(all_backends(), selector);
  const auto from_environment = system::environment("BIFOVEA_DEVICE");
  if (!from_environment) return choose_device(all_backends(), "auto");
  try {
    return choose_device(all_backends(), *from_environment);
  } catch (const DeviceError& error) {
    throw DeviceError(concat("BIFOVEA_DEVICE is set, but ", error.what()));
  }
}

}  // namespace

backend::Candidate choose_device(std::span<const BackendEntry> backends,
                                 std::string_view selector) {
  const std::string wanted = lower_case(selector);
  const bool one_backend = std::any_of(backends.begin(), backends.end(), [&](const auto& entry) {
    return names_backend(wanted, entry);
  });

  std::optional<backend::Candidate> best;
  std::string findings;
  for (const BackendEntry& entry : backends) {
    if (one_backend && !names_backend(wanted, entry)) continue;
    try {
      for (backend::Candidate& candidate : entry.find_devices()) {
        findings += concat("\n  ", candidate.info.id, " is ", candidate.info.name);
        if (selects(wanted, candidate.info) &&
            (!best || merit(candidate.info) > merit(best->info))) {
          best = std::move(candidate);
        }
      }
    } catch (const DeviceError& error) {
      findings += concat("\n  ", entry.name, ": ", error.what());
    }
    if (best && best->info.kind == DeviceKind::gpu) break;
  }
  if (best) return *best;
  if (wanted == "auto") throw DeviceError("there is no usable device:" + findings);
  throw DeviceError(concat("there is no device \"", selector, "\":", findings));
}

}  // namespace detail

DeviceList list_devices() {
  DeviceList list;
  for (const detail::BackendEntry& entry : detail::all_backends()) {
    try {
      for (const auto& candidate : entry.find_devices()) list.devices.push_back(candidate.info);
    } catch (const DeviceError& error) {
      list.missing.push_back({entry.name, error.what()});
    }
  }
  return list;
}

DeviceInfo find_device(std::string_view selector) {
  return detail::choose_installed(selector).info;
}

Device Device::open(std::string_view selector, DeviceOptions options) {
  return detail::make_device(detail::choose_installed(selector).open(), options);
}

}  // namespace bifovea
