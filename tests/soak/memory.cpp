#include <bifovea/bench/catalogue.hpp>
#include <bifovea/platform/machine.hpp>

#include "host/io/cascades/cascade_file.hpp"
#include "tests/soak/soak.hpp"

namespace bifovea::soak {
namespace {

using namespace bench;

constexpr Size frame_size{320, 240};
/// Over 100,000 frames, a leak of 42 bytes a frame would pass this.
constexpr std::int64_t most_growth = std::int64_t{4} << 20;

/// OpenCL does not tell what is free, but CUDA may see the same card.
std::optional<Device> find_gauge(const Device& device) {
  if (device.free_bytes()) return device;
  std::vector<DeviceInfo> same_card = list_devices().devices;
  std::erase_if(same_card, [&](const DeviceInfo& other) {
    return other.backend == device.info().backend || other.name != device.info().name;
  });
  if (same_card.size() != 1) return std::nullopt;
  return Device::open(same_card.front().id);
}

struct Reading {
  Reading(const Device& device, const std::optional<Device>& gauge)
      : host(static_cast<std::int64_t>(system::resident_bytes())),
        ours(static_cast<std::int64_t>(device.allocated_bytes())),
        free(static_cast<std::int64_t>(gauge ? gauge->free_bytes().value_or(0) : 0)) {}

  std::int64_t host, ours, free;
};

bool stays_flat(const Device& device, const std::string& name, int frames,
                const std::function<int()>& run_some) {
  const std::optional<Device> gauge = find_gauge(device);
  const auto run = [&](int count) {
    for (int done = 0; done < count;) done += run_some();
  };
  run(frames / 20);  // Pools and lists reach their size.
  const Reading before(device, gauge);
  run(frames);
  const Reading after(device, gauge);

  const std::int64_t host = after.host - before.host;
  const std::int64_t ours = after.ours - before.ours;
  const std::int64_t driver = before.free - after.free;
  return report(host < most_growth && ours == 0 && driver < most_growth, name,
                detail::concat("over ", frames, " frames the host grew by ", host,
                               " bytes, our buffers by ", ours, ", and the device by ",
                               gauge ? std::to_string(driver) : "what its driver does not tell"));
}

}  // namespace

bool check_memory(const Device& device, int frames) {
  bool passed = true;
  for (const Algorithm& algorithm : all_algorithms(io::built_in_model_bytes())) {
    // Between them: pinned and plain transfers, events, recordings and lists that come back.
    const bool streams = algorithm.name == "motion-stream";
    if (!streams && algorithm.name != "motion-adaptive") continue;
    const Job job = sized_workload(algorithm, frame_size).load_inputs({});
    const std::unique_ptr<Trial> trial = job.build(device);
    Queue queue(device);
    trial->upload(queue);
    trial->run_through(queue);
    bool from_host = false;
    passed &= stays_flat(device, algorithm.name, frames, [&] {
      from_host = !streams && !from_host;
      from_host ? trial->run_from_host(queue) : trial->run(queue);
      return trial->frames_per_run();
    });
  }
  return passed;
}

}  // namespace bifovea::soak
