#include <bifovea/bench/runner.hpp>

#include <cmath>

#include "device_limits.hpp"
#include "reference_clock.hpp"

namespace bifovea::bench {
namespace {

bool has_one_of(const std::filesystem::path& folder, const std::string& names) {
  std::istringstream alternatives(names);
  for (std::string name; std::getline(alternatives, name, '|');) {
    if (std::error_code ignored; std::filesystem::exists(folder / name, ignored)) return true;
  }
  return false;
}

std::optional<std::string> missing_file(const Workload& workload, const DataFolder& data) {
  for (const std::string& names : workload.files) {
    if (data && !has_one_of(data->folder, names))
      return (data->folder / names.substr(0, names.find('|'))).string();
  }
  return std::nullopt;
}

class Runner {
 public:
  Runner(const Plan& plan, const Watcher& watcher)
      : plan_(plan),
        watcher_(watcher),
        results_{plan.data ? "data" : "rendered",
                 kernel_choice_names[static_cast<int>(plan.options.kernels)]} {
    for (const Workload& workload : plan.workloads) {
      if (const auto file = missing_file(workload, plan.data)) {
        results_.skipped.push_back({workload.name, std::nullopt, *file + " is missing"});
      } else {
        ready_.push_back(&workload);
      }
    }
  }

  Results run() && {
    for (const DeviceInfo& device : plan_.devices) {
      results_.devices.push_back(record_of(device, plan_.options.kernels));
      if (!ready_.empty()) run_device(results_.devices.back());
      put_in_order();
      find_mismatches(results_);
      watcher_.after_device(results_);
    }
    return std::move(results_);
  }

 private:
  /// Lists the fault, and says whether there was none.
  bool attempt(const std::string& step, const std::string& device,
               const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const std::bad_alloc&) {
      results_.failures.push_back({step, device, "the host is out of memory"});
    } catch (const std::exception& error) {
      results_.failures.push_back({step, device, error.what()});
    }
    return false;
  }

  void show(double done, const std::string& step) const {
    const auto before = static_cast<double>(results_.devices.size() - 1);
    watcher_.on_step((before + done) / static_cast<double>(plan_.devices.size()),
                     step + " on " + results_.devices.back().info.id);
  }

  void equip(Station& station, DeviceRecord& record) {
    show(0, "bandwidth");
    attempt("bandwidth", record.info.id, [&] {
      station.bandwidth_gb_s = measure_bandwidth(station.device);
      record.launch_ms = measure_launch(station.device);
    });
    record.bandwidth_gb_s = station.bandwidth_gb_s;
    try {
      station.energy = find_energy_counter(record.info);
      record.energy = "from " + station.energy->source;
    } catch (const Error& error) {
      record.energy = std::string("not read: ") + error.what();
    }
  }

  void run_device(DeviceRecord& record) {
    const std::string id = record.info.id;
    Schedule schedule(ready_, plan_.budget);
    if (!watcher_.interrupted()) {
      const bool opened = attempt(every_workload, id, [&] {
        Station station{Device::open(id, plan_.options)};
        record = record_of(station.device);
        if (plan_.level == Detail::everything) equip(station, record);
        follow(schedule, station);
      });
      if (!opened) return;
    }
    for (const Workload* workload : schedule.pending()) {
      const double seconds = std::ceil(schedule.expected_ms(*workload).value_or(0) / 1000);
      results_.skipped.push_back(
          {workload->name, id,
           watcher_.interrupted()
               ? "the run was interrupted"
               : detail::concat("no time was left; it needs about ", seconds, " s")});
    }
  }

  void follow(Schedule& schedule, const Station& station) {
    while (!watcher_.interrupted()) {
      const double done = schedule.progress();
      const Workload* workload = schedule.take_next();
      if (workload == nullptr) return;
      show(done, workload->name);
      const detail::Stopwatch watch;
      const bool measured = run_workload(*workload, station, schedule.method_for(*workload));
      schedule.charge(*workload, watch.milliseconds(),
                      measured ? &results_.measurements.back() : nullptr);
      watcher_.after_workload(results_);
    }
  }

  bool run_workload(const Workload& workload, const Station& station, const Method& method) {
    Job job;
    try {
      job = workload.load_inputs(plan_.data);
    } catch (const std::exception& error) {
      results_.failures.push_back({workload.name, std::nullopt, error.what()});
      std::erase(ready_, &workload);  // It would fail on the next device too.
      return false;
    }
    return attempt(workload.name, station.device.info().id, [&] {
      Measurement result = measure(workload, job, station, method, plan_.level);
      result.inputs = workload.named ? results_.inputs : "rendered";
      if (plan_.level == Detail::everything) result.reference = references_.time(workload, job);
      if (result.reference)
        result.speed_up = result.reference->milliseconds / result.times.median_ms;
      results_.measurements.push_back(std::move(result));
    });
  }

  /// By workload as the plan has them, and then by device.
  void put_in_order() {
    const auto place = [&](const auto& entry) {
      return std::ranges::find(plan_.workloads, entry.workload, &Workload::name);
    };
    std::ranges::stable_sort(results_.measurements, {}, place);
    std::ranges::stable_sort(results_.skipped, {}, place);
  }

  const Plan& plan_;
  const Watcher& watcher_;
  Results results_;
  std::vector<const Workload*> ready_;
  ReferenceClock references_;
};

}  // namespace

Results run(const Plan& plan, const Watcher& watcher) {
  return Runner(plan, watcher).run();
}

}  // namespace bifovea::bench
