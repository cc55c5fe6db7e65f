#include <bifovea/bench/energy.hpp>

#include <array>
#include <bifovea/error.hpp>
#include <charconv>
#include <future>
#include <thread>

#include <bifovea/internal/stopwatch.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/platform/environment.hpp>
#include <bifovea/platform/machine.hpp>

namespace bifovea::bench {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using namespace std::chrono_literals;

constexpr auto least_window = 150ms;
constexpr double longest_wait_ms = 1000;

/// The few entry points of NVIDIA's management library that we use. Each returns 0 when done.
struct Nvml {
  Nvml() {
    const system::Library library(system::is_windows ? "nvml.dll" : "libnvidia-ml.so.1");
    library.require(start, "nvmlInit_v2");
    library.require(driver_version, "nvmlSystemGetDriverVersion");
    library.require(card_count, "nvmlDeviceGetCount_v2");
    library.require(card_at, "nvmlDeviceGetHandleByIndex_v2");
    library.require(card_name, "nvmlDeviceGetName");
    library.require(millijoules, "nvmlDeviceGetTotalEnergyConsumption");
    if (const int error = start()) throw DeviceError(concat("NVML did not start: error ", error));
  }

  int (*start)() = nullptr;
  int (*driver_version)(char*, unsigned) = nullptr;
  int (*card_count)(unsigned*) = nullptr;
  int (*card_at)(unsigned, void**) = nullptr;
  int (*card_name)(void*, char*, unsigned) = nullptr;
  int (*millijoules)(void*, unsigned long long*) = nullptr;
};

EnergyCounter nvml_counter(const std::string& name) {
  static const Nvml nvml;
  std::array<char, 256> text{};
  unsigned count = 0;
  nvml.card_count(&count);
  std::vector<void*> cards;
  for (unsigned i = 0; i < count; ++i) {
    void* card = nullptr;
    if (nvml.card_at(i, &card) != 0 || nvml.card_name(card, text.data(), text.size()) != 0)
      continue;
    if (name == text.data()) cards.push_back(card);
  }
  if (cards.size() != 1) {
    throw DeviceError(concat("NVML has ", cards.size(), " cards of this name, and not just one"));
  }
  text = {};
  nvml.driver_version(text.data(), text.size());
  return {concat("NVML of driver ", text.data(), ", the whole card"), [card = cards.front()] {
            unsigned long long total = 0;
            if (nvml.millijoules(card, &total) != 0) {
              throw DeviceError("NVML has no energy counter for this card");
            }
            return 1e-3 * static_cast<double>(total);
          }};
}

std::uint64_t read_number(const fs::path& file) {
  const std::string text = system::first_line(file).value_or("");
  std::uint64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) {
    throw FileError("cannot read " + file.string() + "; on most systems only root may");
  }
  return number;
}

EnergyCounter rapl_counter(const fs::path& root) {
  struct Package {
    fs::path counter;
    std::uint64_t range, last;
  };
  std::vector<Package> packages;
  for (const fs::path& zone : system::entries_of(root / "sys/class/powercap")) {
    // AMD's zones have this name too. Those named intel-rapl-mmio repeat a package.
    if (!zone.filename().string().starts_with("intel-rapl:")) continue;
    if (!system::first_line(zone / "name").value_or("").starts_with("package")) continue;
    packages.push_back({zone / "energy_uj", read_number(zone / "max_energy_range_uj"),
                        read_number(zone / "energy_uj")});
  }
  if (packages.empty()) throw DeviceError("this system has no RAPL counter");
  return {"RAPL, the whole processor", [packages, total = 0.0]() mutable {
            for (auto& [counter, range, last] : packages) {
              const std::uint64_t now = read_number(counter);
              total += 1e-6 * static_cast<double>(now >= last ? now - last : now + range - last);
              last = now;
            }
            return total;
          }};
}

/// From one step of the counter to a later one, since NVML's are a tenth of a second apart.
std::optional<double> mean_watts(const EnergyCounter& counter) {
  const auto next_step = [&]() -> std::optional<double> {
    const double before = counter.joules();
    for (const detail::Stopwatch waited; waited.milliseconds() < longest_wait_ms;) {
      std::this_thread::sleep_for(1ms);
      if (const double now = counter.joules(); now != before) return now;
    }
    return std::nullopt;
  };
  try {
    const std::optional<double> first = next_step();
    if (!first) return std::nullopt;
    const detail::Stopwatch window;
    std::this_thread::sleep_for(least_window);
    const std::optional<double> last = next_step();
    if (!last || *last < *first) return std::nullopt;
    return 1000 * (*last - *first) / window.milliseconds();
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

EnergyCounter find_energy_counter(const DeviceInfo& device, const fs::path& root) {
  const bool nvidia = detail::contains(device.vendor, "NVIDIA");
  if (!nvidia && device.kind != DeviceKind::cpu && !device.unified_memory) {
    throw DeviceError("neither NVML nor RAPL covers this device");
  }
  EnergyCounter counter = nvidia ? nvml_counter(device.name) : rapl_counter(root);
  counter.joules();
  return counter;
}

std::optional<double> millijoules_per_call(const EnergyCounter& counter,
                                           const std::function<void()>& call) {
  // On a thread of its own, because a reading can take longer than a call.
  auto reading = std::async(std::launch::async, [&] { return mean_watts(counter); });
  const detail::Stopwatch watch;
  int calls = 0;
  do {
    call();
    ++calls;
  } while (reading.wait_for(0s) != std::future_status::ready);
  const double milliseconds = watch.milliseconds() / calls;
  const std::optional<double> watts = reading.get();
  if (!watts) return std::nullopt;
  return *watts * milliseconds;
}

}  // namespace bifovea::bench
