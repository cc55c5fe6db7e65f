// The order of one device's workloads, and which of them its time allows.
#pragma once

#include <map>

#include <bifovea/bench/results.hpp>
#include <bifovea/bench/workload.hpp>

namespace bifovea::bench {

struct Budget {
  static constexpr int default_seconds = 60;

  int seconds = default_seconds;  ///< For each device.
  bool covers_named = false;      ///< Or else they all run, by the full method, apart from it.
  std::optional<int> runs = {};   ///< If given, the budget never cuts a workload's runs.
};

/// First comes what the budget does not cover. Then each algorithm runs at its smallest, and then
/// the core set, whatever they cost. Then the cheapest workload that is left runs, for as long as
/// one fits.
class Schedule {
 public:
  Schedule(std::vector<const Workload*> workloads, const Budget& budget);

  /// Null when nothing is left that fits.
  [[nodiscard]] const Workload* take_next();
  [[nodiscard]] Method method_for(const Workload& workload) const;

  /// `result` is null if it failed.
  void charge(const Workload& workload, double milliseconds, const Measurement* result);

  /// From 0 to 1.
  [[nodiscard]] double progress() const;

  /// What has not been taken.
  [[nodiscard]] const std::vector<const Workload*>& pending() const { return pending_; }
  /// For its whole measurement. Nothing until its algorithm has a result.
  [[nodiscard]] std::optional<double> expected_ms(const Workload& workload) const;

 private:
  struct Pace {
    double work;
    double frame_ms;
    double start_ms;
    double least_start_ms;  ///< Of all its results: the part of a start that does not grow.
  };

  [[nodiscard]] bool covers(const Workload& workload) const {
    return budget_.covers_named || !workload.named;
  }
  [[nodiscard]] double left_ms() const;
  [[nodiscard]] double device_ms(const Workload& workload) const;

  std::vector<const Workload*> pending_;
  std::size_t total_;
  Budget budget_;
  double spent_ms_ = 0;
  double compiling_ms_ = 0;
  std::map<std::string, Pace> paces_;  ///< Of each algorithm's largest result.
};

}  // namespace bifovea::bench
