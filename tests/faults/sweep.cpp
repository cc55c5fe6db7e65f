#include "tests/faults/sweep.hpp"

#include <bifovea/platform/environment.hpp>

#include "runtime/device_state.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"

namespace bifovea::test {
namespace {

std::vector<std::size_t> calls_to_fail(const std::vector<std::string>& calls) {
  constexpr std::size_t longest_short_story = 120;
  const bool all =
      calls.size() <= longest_short_story || system::environment("BIFOVEA_TEST_EVERY_FAULT");
  std::map<std::string, int> times;
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const bool rare = i == 0 || ++times[calls[i - 1] + ", " + calls[i]] <= 2;
    if (all || rare || calls[i] == "allocate" || i + 3 >= calls.size()) chosen.push_back(i);
  }
  return chosen;
}

class Sweep {
 public:
  Sweep(const Device& real, Guise guise, StoryMaker make)
      : device_(faulty_device(real, ledger_, guise)), make_(std::move(make)) {
    tell(expected_);
    calls_ = ledger_.calls();
    BOOST_REQUIRE(!expected_.empty());
    end();
  }

  const Results& run() {
    const std::vector<std::size_t> chosen = calls_to_fail(calls_);
    BOOST_TEST_MESSAGE("failing " << chosen.size() << " of " << calls_.size() << " calls");
    for (const std::size_t call : chosen) {
      for (const bool for_good : {false, true}) {
        BOOST_TEST_INFO_SCOPE("call " << call << ", " << calls_[call]
                                      << (for_good ? ", and all after it" : ""));
        try_fault({call, for_good});
      }
    }
    Results afterwards;
    ledger_.plan(std::nullopt);
    tell(afterwards);
    end();
    BOOST_CHECK(afterwards == expected_);
    return expected_;
  }

 private:
  void tell(Results& results) {
    if (!queue_) queue_ = std::make_unique<Queue>(device_);
    if (!story_) story_ = make_(device_);
    story_->go_on(*queue_, results);
    queue_->finish();
  }

  std::optional<std::string> failure_of_telling(Results& results) {
    try {
      tell(results);
      return std::nullopt;
    } catch (const DeviceError& error) {
      if (queue_) BOOST_CHECK(!queue_->is_recording());
      if (!story_ || !story_->lends_memory()) BOOST_CHECK(!ledger_.uses_callers_memory());
      return error.what();
    }
  }

  void try_fault(Fault fault) {
    Results results;
    ledger_.plan(fault);
    const std::optional<std::string> failure = failure_of_telling(results);
    // How soon a graph cut ends can differ from run to run, and so can the order of threads.
    const std::vector<std::string> calls = ledger_.calls();
    if (fault.call < calls.size() && calls[fault.call] != "borrow") {
      BOOST_CHECK(mentions(failure.value_or("no exception"),
                           {Ledger::cause_of(fault.for_good ? "" : calls[fault.call])}));
    } else if (!fault.for_good) {
      BOOST_CHECK_MESSAGE(!failure, "pixels that cannot be borrowed are to be copied");
    }
    compare(results);
    if (failure && !fault.for_good) recover();
    end();
  }

  void recover() {
    Results results;
    ledger_.plan(std::nullopt);
    if (const std::optional<std::string> refusal = failure_of_telling(results)) {
      BOOST_CHECK(mentions(*refusal, {"failed earlier"}));
      compare(results);
      BOOST_REQUIRE(story_ && story_->start_over());
      tell(results);
    }
    BOOST_CHECK(!results.empty());
    compare(results);
  }

  void compare(const Results& results) const {
    for (const auto& [name, value] : results) {
      BOOST_CHECK_MESSAGE(value == expected_.at(name), name << " is wrong");
    }
  }

  /// The object goes before the queue, which would otherwise wait for its work.
  void end() {
    story_.reset();
    queue_.reset();
    device_.state().programs.start_over(detail::ProgramOrigin::compiler);
    BOOST_REQUIRE_EQUAL(ledger_.alive(), "");
    BOOST_REQUIRE_EQUAL(device_.allocated_bytes(), 0);
    BOOST_REQUIRE_EQUAL(ledger_.pinned_freed_in_use(), 0);
  }

  Ledger ledger_;
  Device device_;
  StoryMaker make_;
  std::unique_ptr<Queue> queue_;
  std::unique_ptr<Story> story_;
  Results expected_;
  std::vector<std::string> calls_;
};

}  // namespace

Results sweep_faults(const StoryMaker& make) {
  std::optional<Results> first;
  on_every_device([&](Queue& real) {
    for (const Guise guise : {Guise::as_it_is, Guise::discrete_card}) {
      if (guise == Guise::discrete_card && !real.device().info().unified_memory) continue;
      BOOST_TEST_INFO_SCOPE((guise == Guise::as_it_is ? "as it is" : "as a discrete card"));
      const Results results = Sweep(real.device(), guise, make).run();
      if (!first) first = results;
    }
  });
  return first.value();
}

}  // namespace bifovea::test
