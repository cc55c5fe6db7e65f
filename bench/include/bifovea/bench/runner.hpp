#pragma once

#include <bifovea/bench/measure.hpp>
#include <bifovea/bench/schedule.hpp>

namespace bifovea::bench {

struct Plan {
  std::vector<Workload> workloads;
  std::vector<DeviceInfo> devices;
  DataFolder data = {};
  Budget budget = {};
  Detail level = Detail::everything;
  DeviceOptions options = {};
};

struct Watcher {
  /// `done` runs from 0 to 1.
  std::function<void(double done, const std::string& step)> on_step = [](auto, auto&) {};
  /// Given all the results so far.
  std::function<void(const Results&)> after_device = [](auto&) {};
  /// Asked before each workload. What is not run is listed as skipped.
  std::function<bool()> interrupted = [] { return false; };
  /// Given all the results so far, in the order that they were taken.
  std::function<void(const Results&)> after_workload = [](auto&) {};
};

/// Measures the workloads on each device in turn. What fails is listed, and stops nothing else.
Results run(const Plan& plan, const Watcher& watcher = {});

}  // namespace bifovea::bench
