#include <bifovea/bench/schedule.hpp>

#include <algorithm>

#include <bifovea/bench/workload_names.hpp>

namespace bifovea::bench {
namespace {

/// The share of the budget after which a workload's timed calls may stop.
constexpr double timed_share = 1.0 / 200;
/// A named or a charted workload goes before a plain size that is this many times cheaper.
constexpr double preference = 4;

// What a measurement costs beyond its timed calls, roughly.
constexpr int other_calls = 9;
constexpr double padding_ms = 300;
constexpr double rendering_ms_per_pixel = 40e-6;
constexpr double scaling_ms_per_pixel = 5e-6;

}  // namespace

Schedule::Schedule(std::vector<const Workload*> workloads, const Budget& budget)
    : pending_(std::move(workloads)), total_(pending_.size()), budget_(budget) {}

Method Schedule::method_for(const Workload& workload) const {
  if (budget_.runs || !covers(workload)) return {budget_.runs.value_or(least_runs)};
  return {least_runs, 1000.0 * budget_.seconds * timed_share};
}

double Schedule::device_ms(const Workload& workload) const {
  const Pace& pace = paces_.at(workload.algorithm);
  const int each = budget_.runs.value_or(Method::fewest_runs) + other_calls;
  // A set's grids are each timed, and a clip is run through once.
  const int calls =
      workload.frames < least_runs ? each * workload.frames : workload.frames + other_calls;
  const double growing_ms = 2 * (pace.start_ms - pace.least_start_ms) + calls * pace.frame_ms;
  return 2 * pace.least_start_ms + growing_ms * workload.work / pace.work;
}

std::optional<double> Schedule::expected_ms(const Workload& workload) const {
  if (!paces_.contains(workload.algorithm)) return std::nullopt;
  return padding_ms + device_ms(workload) +
         static_cast<double>(workload.size.area()) *
             (rendering_ms_per_pixel + workload.frames * scaling_ms_per_pixel);
}

/// Compiling counts, but never takes more than half from the measurements.
double Schedule::left_ms() const {
  const double whole = 1000.0 * budget_.seconds;
  return whole - spent_ms_ + std::max(compiling_ms_ - whole / 2, 0.0);
}

const Workload* Schedule::take_next() {
  enum Turn { uncovered, first_of_its_algorithm, core, fits, too_slow };
  const auto rank = [&](const Workload* workload) -> std::pair<Turn, double> {
    if (!covers(*workload)) return {uncovered, 0};
    const std::optional<double> cost = expected_ms(*workload);
    if (!cost) return {first_of_its_algorithm, workload->work * workload->frames};
    if (is_core(workload->name)) return {core, *cost};
    if (*cost > left_ms()) return {too_slow, 0};
    // Without the host's part, so that a fast device runs every named workload early.
    if (workload->named) return {fits, device_ms(*workload) / preference};
    return {fits, workload->charted ? *cost / preference : *cost};
  };
  const auto next = std::ranges::min_element(pending_, {}, rank);
  if (next == pending_.end() || rank(*next).first == too_slow) return nullptr;
  const Workload* workload = *next;
  pending_.erase(next);
  return workload;
}

void Schedule::charge(const Workload& workload, double milliseconds, const Measurement* result) {
  if (covers(workload)) spent_ms_ += milliseconds;
  if (result == nullptr) return;
  const double warm_ms = result->warm_start_ms.value_or(0);
  if (covers(workload)) compiling_ms_ += std::max(result->cold_start_ms.value_or(0) - warm_ms, 0.0);
  const double frame_ms = result->times.median_ms;
  const double start_ms = std::max(warm_ms - frame_ms, 0.0);
  const Pace pace{workload.work, frame_ms, start_ms, start_ms};
  Pace& largest = paces_.try_emplace(workload.algorithm, pace).first->second;
  const double least_start_ms = std::min(largest.least_start_ms, start_ms);
  if (largest.work < pace.work) largest = pace;
  largest.least_start_ms = least_start_ms;
}

double Schedule::progress() const {
  const double by_count = 1 - static_cast<double>(pending_.size()) / static_cast<double>(total_);
  return std::clamp(1 - left_ms() / (1000.0 * budget_.seconds), by_count, 1.0);
}

}  // namespace bifovea::bench
