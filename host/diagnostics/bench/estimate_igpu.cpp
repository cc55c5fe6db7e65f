// Counts what one frame of each workload asks of a device, from host memory to host memory, and
// prints the time that its launches and bytes would take on an Intel UHD 620. Run it on an iGPU, or
// with BIFOVEA_AS_IGPU set, so that the shapes are an iGPU's.
#include <iomanip>
#include <iostream>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/activity.hpp>

#include "io/cascades/cascade_file.hpp"

namespace bifovea::bench {
namespace {

// As clpeak's published results have them.
constexpr double launch_ms = 0.035;
constexpr double megabytes_per_ms = 28;

detail::Activity watch_one_frame(const Workload& workload, const Device& device) {
  Queue queue(device);
  const Job job = workload.load_inputs({});
  const std::unique_ptr<Trial> trial = job.build(device);
  trial->run_from_host(queue);  // The first frame also sets things up.
  const detail::ActivityWatch watch(device, detail::Tracing::on);
  trial->run_from_host(queue);
  return watch.activity();
}

void print_row(const Workload& workload, const detail::Activity& activity) {
  const double least = 1e-6 * static_cast<double>(workload.frame_bytes);
  // The trace leaves out the frame, which is only lent.
  double passed = least;
  for (const detail::TracedLaunch& launch : activity.trace)
    passed += 1e-6 * static_cast<double>(launch.bytes);
  const double launching = launch_ms * static_cast<double>(activity.launches);
  std::cout << std::fixed << "| " << workload.name << " | " << activity.launches << " | "
            << activity.uploads.bytes << " | " << std::setprecision(1) << least << " to " << passed
            << " | " << std::setprecision(2) << launching << " | " << std::setprecision(1)
            << launching + least / megabytes_per_ms << " to "
            << launching + passed / megabytes_per_ms << " |" << std::endl;
}

void estimate(const std::vector<std::string>& names) {
  const std::vector<Workload> workloads =
      select_workloads(all_workloads(io::built_in_model_bytes(), true), names);
  const Device device = Device::open();
  if (device.info().kind != DeviceKind::gpu || !device.info().unified_memory)
    throw DeviceError(device.info().name + " is not an iGPU; set BIFOVEA_AS_IGPU=plain");
  std::cout << "| workload | launches | bytes uploaded | MB | launching, ms | estimate, ms |\n"
               "|---|---|---|---|---|---|\n";
  for (const Workload& workload : workloads) print_row(workload, watch_one_frame(workload, device));
}

}  // namespace
}  // namespace bifovea::bench

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: bifovea_estimate_igpu WORKLOAD...\n";
    return 2;
  }
  try {
    bifovea::bench::estimate({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
