#include <future>
#include <set>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/selftest.hpp>

#include "host/io/cascades/cascade_file.hpp"
#include "tests/soak/soak.hpp"

namespace bifovea::soak {
namespace {

using namespace bench;

constexpr int threads = 8;
/// Odd sides, and enough groups to keep a large GPU's units racing each other.
constexpr Size image_size{641, 479};

/// A clip or a training is many calls in itself, so it keeps the self-test's small size.
std::vector<Workload> repeated_workloads() {
  std::vector<Workload> workloads = selftest_workloads(io::built_in_model_bytes());
  const std::vector<Algorithm> algorithms = all_algorithms(io::built_in_model_bytes());
  for (std::size_t i = 0; i < workloads.size(); ++i) {
    const Algorithm& algorithm = algorithms[i];
    if (workloads[i].frames == 1 && !algorithm.sizes.empty()) {
      workloads[i] = sized_workload(algorithm, image_size);
    }
  }
  return workloads;
}

/// One object serves every repeat, unless it learns from what it sees.
std::set<std::string> repeat(const Workload& workload, const Job& job, const Device& device,
                             int times) {
  std::set<std::string> checksums;
  Queue queue(device);
  std::unique_ptr<Trial> trial;
  for (int i = 0; i < times; ++i) {
    if (!trial || workload.frames > 1) {
      trial = job.build(device);
      trial->upload(queue);
    }
    trial->run_through(queue);
    checksums.insert(trial->checksum(queue));
  }
  return checksums;
}

}  // namespace

bool check_repeats(const Device& device, int repeats, const std::vector<std::string>& left_out,
                   Checksums& checksums) {
  const int each = detail::divide_up(repeats, threads);
  const std::size_t held = device.allocated_bytes();
  bool passed = true;
  for (const Workload& workload : repeated_workloads()) {
    if (std::ranges::count(left_out, workload.name) > 0) continue;
    const detail::Stopwatch watch;
    const Job job = workload.load_inputs({});
    const std::string alone = *repeat(workload, job, device, 1).begin();
    const std::string known = known_checksum(workload.name);
    std::set<std::string> found{
        alone, checksums.emplace(workload.name, known.empty() ? alone : known).first->second};

    std::vector<std::future<std::set<std::string>>> workers(threads);
    for (auto& worker : workers) {
      worker = std::async(std::launch::async, [&] { return repeat(workload, job, device, each); });
    }
    for (auto& worker : workers) found.merge(worker.get());

    std::string detail = detail::concat(each * threads, " runs in ", threads, " threads, ",
                                        static_cast<int>(watch.milliseconds()), " ms:");
    for (const std::string& checksum : found) detail += ' ' + checksum;
    passed &= report(found.size() == 1, workload.name, detail);
  }
  const std::size_t left = device.allocated_bytes() - held;
  return report(left == 0, "afterwards", detail::concat(left, " bytes are still held")) && passed;
}

}  // namespace bifovea::soak
