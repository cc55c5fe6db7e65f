// No kernel writes past the end of a buffer, or counts on what a new one holds.
#include "tests/support/guards.hpp"

#include <bifovea/bench/selftest.hpp>

#include "host/io/cascades/cascade_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/faulty_device.hpp"
#include "tests/support/process.hpp"

using namespace bifovea;
using namespace bifovea::test;

BOOST_AUTO_TEST_SUITE(faults_guards)

BOOST_AUTO_TEST_CASE(a_write_past_the_end_is_caught_even_after_the_release) {
  on_every_device([](Queue& real) {
    Ledger ledger;
    Guards guards(real.device());
    const Device device = faulty_device(real.device(), ledger, Guise::as_it_is, &guards);
    const Kernel poke =
        Program(device, "poke", "KERNEL(1) poke(GLOBAL uint* words, int at) { words[at] = 0; }")
            .kernel("poke");
    Queue(device).launch(poke, {}, Buffer<std::uint32_t>(device, 10), 9);
    BOOST_CHECK_EQUAL(guards.overruns(), "");
    Queue(device).launch(poke, {}, Buffer<std::uint32_t>(device, 10), 10);
    BOOST_CHECK(mentions(guards.overruns(), {"byte 40 of 40"}));
  });
}

BOOST_AUTO_TEST_CASE(the_self_test_passes_on_guarded_memory) {
  on_every_device([](Queue& real) {
    Ledger ledger;
    Guards guards(real.device());
    const Device device = faulty_device(real.device(), ledger, Guise::as_it_is, &guards);
    for (const bench::Workload& workload : bench::selftest_workloads(io::built_in_model_bytes())) {
      BOOST_TEST_INFO_SCOPE(workload.name);
      const bench::Check check = bench::check(workload, device);
      BOOST_CHECK_MESSAGE(check.found == bench::known_checksum(workload.name), check.error);
      BOOST_CHECK_EQUAL(guards.overruns(), "");
    }
  });
}

BOOST_AUTO_TEST_CASE(the_tiny_suites_pass_on_guarded_memory) {
  const Outcome outcome =
      run_built("bifovea_tests", {"--run_test=tiny_*"}, {"BIFOVEA_TEST_GUARDS=1"});
  BOOST_CHECK_MESSAGE(outcome.status == 0, outcome.out << outcome.err);
}

BOOST_AUTO_TEST_SUITE_END()
