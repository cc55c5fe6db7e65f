#include <cmath>
#include <future>
#include <iomanip>
#include <iostream>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/activity.hpp>

#include "host/io/cascades/cascade_file.hpp"
#include "tests/soak/soak.hpp"

namespace bifovea::soak {
namespace {

using namespace bench;

struct Cost {
  double milliseconds;
  double megabytes;  ///< At the peak, for one frame with its inputs and outputs.
};

Cost cost_of(const Job& job, const Device& device) {
  Queue queue(device);
  Cost cost{};
  {
    const detail::ActivityWatch watch(device);
    job.build(device)->run_from_host(queue);
    cost.megabytes = 1e-6 * static_cast<double>(watch.activity().peak_bytes);
  }
  const std::unique_ptr<Trial> trial = job.build(device);
  trial->upload(queue);
  cost.milliseconds = trial->time(queue, {.limit_ms = 500}).median_ms;
  return cost;
}

std::future<Job> start_rendering(const Algorithm& algorithm, Size size) {
  return std::async(std::launch::async,
                    [algorithm, size] { return sized_workload(algorithm, size).load_inputs({}); });
}

}  // namespace

void show_growth(const Device& device, Size usual) {
  const auto enlarged = [](int side) {
    return static_cast<int>(std::lround(side * std::sqrt(10)));
  };
  const Size large{enlarged(usual.width), enlarged(usual.height)};

  // Rendering takes far longer than the algorithms, so all of it is done at once, before any
  // timing.
  std::map<std::string, std::pair<std::future<Job>, std::future<Job>>> jobs;
  for (const Algorithm& algorithm : all_algorithms(io::built_in_model_bytes())) {
    if (algorithm.name == "train") continue;  // Its time follows the samples, not their size.
    jobs[algorithm.name] = {start_rendering(algorithm, usual), start_rendering(algorithm, large)};
  }
  for (auto& [name, pair] : jobs) pair.first.wait(), pair.second.wait();

  std::cout << "| algorithm | ms at " << usual << " | ms at " << large
            << " | ratio | MB | MB | ratio |\n|---|---|---|---|---|---|---|\n";
  for (auto& [name, pair] : jobs) {
    const Cost small = cost_of(pair.first.get(), device);
    const Cost big = cost_of(pair.second.get(), device);
    std::cout << std::fixed << std::setprecision(3) << "| " << name << " | " << small.milliseconds
              << " | " << big.milliseconds << " | " << std::setprecision(1)
              << big.milliseconds / small.milliseconds << " | " << small.megabytes << " | "
              << big.megabytes << " | " << big.megabytes / small.megabytes << " |" << std::endl;
  }
}

}  // namespace bifovea::soak
