#include <bifovea/bench/measure.hpp>

#include <map>

#include <bifovea/bench/workload_names.hpp>
#include <bifovea/internal/activity.hpp>
#include <bifovea/internal/device_access.hpp>

namespace bifovea::bench {
namespace {

using Origin = detail::ProgramOrigin;

/// The figures beside the main one get no longer than this, however slow the device.
constexpr double longest_extra_ms = 1000;
constexpr int most_traces = 9;
constexpr double longest_tracing_ms = 30;

/// From an open device to the first result on the host.
double time_start(const Job& job, const Device& device, Origin origin) {
  Queue queue(device);
  detail::forget_programs(device, origin);
  const detail::Stopwatch watch;
  const std::unique_ptr<Trial> trial = job.build(device);
  trial->run_from_host(queue);
  return watch.milliseconds();
}

void measure_starts(const Job& job, const Device& device, Measurement& result) {
  result.cold_start_ms = time_start(job, device, Origin::compiler);
  const std::size_t held_before = device.allocated_bytes();
  const detail::ActivityWatch watch(device);
  result.warm_start_ms = time_start(job, device, Origin::disk);
  result.peak_device_bytes = watch.activity().peak_bytes - held_before;
}

/// One run's launches, by kernel.
std::vector<KernelTime> trace_run(Trial& trial, Queue& timed) {
  const detail::ActivityWatch watch(timed.device(), detail::Tracing::on);
  trial.run(timed);
  const double frames = trial.frames_per_run();
  std::map<std::string, KernelTime> by_name;
  for (const detail::TracedLaunch& launch : watch.activity().trace) {
    KernelTime& kernel = by_name[launch.kernel];
    kernel.name = launch.kernel;
    kernel.launches += 1 / frames;
    kernel.milliseconds += launch.milliseconds.value_or(0) / frames;
    kernel.bytes += static_cast<double>(launch.bytes) / frames;
  }
  std::vector<KernelTime> kernels;
  kernels.reserve(by_name.size());
  for (const auto& entry : by_name) kernels.push_back(entry.second);
  std::ranges::sort(kernels, std::greater(), &KernelTime::milliseconds);
  return kernels;
}

/// Of a few traced runs, the one with the median total.
std::vector<KernelTime> time_kernels(Trial& trial, const Device& device) {
  Queue timed(device, Timing::on);
  std::multimap<double, std::vector<KernelTime>> by_total;
  const detail::Stopwatch watch;
  do {
    std::vector<KernelTime> kernels = trace_run(trial, timed);
    double total = 0;
    for (const KernelTime& kernel : kernels) total += kernel.milliseconds;
    by_total.emplace(total, std::move(kernels));
  } while (by_total.size() < most_traces && watch.milliseconds() < longest_tracing_ms);
  return std::next(by_total.begin(), (std::ssize(by_total) - 1) / 2)->second;
}

}  // namespace

Measurement measure(const Workload& workload, const Job& job, const Station& station,
                    const Method& method, Detail level) {
  const Device& device = station.device;
  Measurement result{workload.name, device.info().id, {}, {}};
  result.algorithm = workload.algorithm;
  result.width = workload.size.width;
  result.height = workload.size.height;
  result.title = title_of(workload.name);
  if (workload.images > 1) result.images = workload.images;
  if (level == Detail::everything) measure_starts(job, device, result);

  const std::unique_ptr<Trial> trial = job.build(device);
  Queue queue(device);
  trial->upload(queue);
  result.times = trial->time(queue, method);
  result.checksum = trial->checksum(queue);
  if (level == Detail::times_only) return result;

  result.kernels = time_kernels(*trial, device);
  result.with_transfers = trial->time_with_transfers(
      queue, {method.runs, std::min(method.limit_ms / 8, longest_extra_ms)});
  if (station.energy) {
    const auto energy = millijoules_per_call(*station.energy, [&] { trial->run(queue); });
    if (energy) result.energy_mj = *energy / trial->frames_per_run();
  }
  result.frame_bytes = workload.frame_bytes;
  if (station.bandwidth_gb_s) {
    const double moved = 1e-6 * static_cast<double>(workload.frame_bytes) / result.times.median_ms;
    result.bandwidth_share = moved / *station.bandwidth_gb_s;
  }
  return result;
}

}  // namespace bifovea::bench
