// The algorithms that carry nothing from one run to the next: after a fault, the same object gives
// the self-test's checksum.
#include <boost/test/unit_test.hpp>

#include <bifovea/bench/selftest.hpp>

#include "host/io/cascades/cascade_file.hpp"
#include "tests/faults/sweep.hpp"

using namespace bifovea;
using namespace bifovea::test;

namespace {

class WorkloadStory final : public Story {
 public:
  explicit WorkloadStory(std::unique_ptr<bench::Trial> trial) : trial_(std::move(trial)) {}

  /// Some algorithms record their launches at the second run on the same images.
  void go_on(Queue& queue, Results& results) override {
    const bool first_time = !std::exchange(begun_, true);
    if (first_time) trial_->run_from_host(queue);
    trial_->upload(queue);
    if (first_time) trial_->run(queue);
    trial_->run(queue);
    results["checksum"] = trial_->checksum(queue);
  }

 private:
  std::unique_ptr<bench::Trial> trial_;
  bool begun_ = false;
};

bool is_cut(const std::string& name) {
  return name.starts_with("maxflow") || name.starts_with("volume") || name == "cutout" ||
         name == "mrf" || name == "seams" || name == "matte";
}

/// These have stories of their own.
bool learns(const std::string& name) {
  return name.starts_with("motion") || name == "mog2" || name == "train";
}

void sweep_workloads(const std::function<bool(const std::string&)>& is_wanted) {
  for (const bench::Workload& workload : bench::selftest_workloads(io::built_in_model_bytes())) {
    if (!is_wanted(workload.name)) continue;
    BOOST_TEST_INFO_SCOPE(workload.name);
    BOOST_TEST_MESSAGE(workload.name);
    const bench::Job job = workload.load_inputs({});
    const Results results = sweep_faults(
        [&](const Device& device) { return std::make_unique<WorkloadStory>(job.build(device)); });
    BOOST_CHECK_EQUAL(results.at("checksum"), bench::known_checksum(workload.name));
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(faults_workloads)

BOOST_AUTO_TEST_CASE(the_same_object_gives_the_known_checksum_after_any_fault) {
  sweep_workloads([](const std::string& name) { return !is_cut(name) && !learns(name); });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(faults_cuts)

BOOST_AUTO_TEST_CASE(the_same_object_gives_the_known_checksum_after_any_fault) {
  sweep_workloads(is_cut);
}

BOOST_AUTO_TEST_SUITE_END()
