#include <bifovea/bench/runner.hpp>
#include <bifovea/io.hpp>
#include <thread>

#include <bifovea/bench/selftest.hpp>

#include "bench/reference_clock.hpp"
#include "bench/workloads/face_cascade.hpp"
#include "bench/workloads/face_scene.hpp"
#include "host/io/cascades/cascade_file.hpp"
#include "runtime/device_state.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mock_device.hpp"

namespace bifovea::test {
namespace {

using bench::Workload;
using Names = std::vector<std::string>;

/// Runs nothing on the device.
struct IdleTrial final : bench::Trial {
  explicit IdleTrial(std::string text) : result(std::move(text)) {}
  void run_from_host(Queue& /*queue*/) override {}
  void upload(Queue& /*queue*/) override {}
  void run(Queue& /*queue*/) override {}
  std::string checksum(Queue& /*queue*/) override { return result; }

  std::string result;
};

/// `build` gives the checksum.
Workload idle(const char* name, const std::function<std::string(const Device&)>& build) {
  const auto make = [=](const Device& device) {
    return std::make_unique<IdleTrial>(build(device));
  };
  return {name, {10, 10}, {}, [=](const bench::DataFolder&) { return bench::Job{make}; }};
}

Workload planned(const char* name, const char* algorithm, double work, bool named) {
  return {name, {1, 1}, {}, {}, work, 1, algorithm, 0, named};
}

/// On a device that takes a millisecond for each unit of work.
Names order_taken(const std::vector<Workload>& workloads, const bench::Budget& budget) {
  std::vector<const Workload*> all(workloads.size());
  std::ranges::transform(workloads, all.begin(), [](const Workload& it) { return &it; });
  bench::Schedule schedule(all, budget);
  Names order;
  while (const Workload* next = schedule.take_next()) {
    const bench::Measurement result{next->name, "", {next->work}, ""};
    schedule.charge(*next, 12 * next->work, &result);
    order.push_back(next->name);
  }
  return order;
}

bool finds(const std::vector<Face>& found, Rect face) {
  return std::ranges::any_of(found, [&](const Face& it) {
    const int across = 2 * (it.box.x - face.x) + it.box.width - face.width;
    const int down = 2 * (it.box.y - face.y) + it.box.height - face.height;
    return std::max(std::abs(across), std::abs(down)) < face.width / 2;
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(bench_runner)

BOOST_AUTO_TEST_CASE(a_mismatch_and_a_failing_device_are_reported_and_lose_nothing) {
  int outputs = 0;
  DeviceInfo gone;
  gone.id = "opencl:99";
  const bench::Plan plan{
      .workloads = {idle("broken", [](auto&) -> std::string { throw DeviceError("it hung"); }),
                    idle("unsteady", [&](auto&) { return std::to_string(++outputs); }),
                    idle("steady", [](auto&) { return "1"; })},
      .devices = {tested_devices()[0], gone, tested_devices()[0]},
      .level = bench::Detail::times_only};
  std::vector<std::size_t> saved;
  bench::Watcher watcher;
  watcher.after_device = [&](const auto& so_far) { saved.push_back(so_far.measurements.size()); };
  const bench::Results results = bench::run(plan, watcher);
  BOOST_TEST(saved == (std::vector<std::size_t>{2, 2, 4}));
  BOOST_TEST_REQUIRE(results.failures.size() == 3U);
  BOOST_TEST(results.failures[0].reason == "it hung");
  BOOST_CHECK(results.failures[1].device == "opencl:99");
  BOOST_TEST(results.mismatches == Names{"unsteady"});

  outputs = 0;
  watcher.interrupted = [&] { return outputs > 0; };
  const bench::Results stopped = bench::run(plan, watcher);
  BOOST_TEST(stopped.measurements.size() == 1U);
  BOOST_TEST(stopped.skipped.size() == 7U);
}

BOOST_AUTO_TEST_CASE(a_cold_start_compiles_and_a_warm_one_loads) {
  const TemporaryFolder cache;
  MockDevice::Log log;
  const Device device = detail::make_device(
      std::make_unique<MockDevice>(MockDevice::integrated_gpu(),
                                   backend::Dialect{{}, "prelude/opencl.h", {}}, log),
      {}, detail::DiskCache(cache.path()));
  const Workload workload = idle("one", [](const Device& on) {
    const Program program(on, "test", "text");
    return std::to_string(Buffer<std::uint32_t>(on, 250).size());
  });
  const bench::Job job = workload.load_inputs({});
  job.build(device);  // Now both the memory and the disk hold the program.
  const Buffer<std::uint8_t> unrelated(device, 5000);
  const auto result = bench::measure(workload, job, {device}, {1, 0}, bench::Detail::everything);
  BOOST_TEST(log.compiled.size() == 2U);
  BOOST_TEST(log.loads == 1);
  BOOST_CHECK(result.peak_device_bytes == 1000U);
}

BOOST_AUTO_TEST_CASE(the_budget_leaves_out_what_does_not_fit_but_no_algorithm) {
  const std::vector workloads{
      planned("a-named", "a", 2000, true), planned("a@large", "a", 800, false),
      planned("a@middle", "a", 100, false), planned("a@small", "a", 10, false),
      planned("b@small", "b", 50, false)};
  BOOST_TEST(order_taken(workloads, {1, true}) == (Names{"a@small", "b@small"}));
  BOOST_TEST(order_taken(workloads, {20, true}) ==
             (Names{"a@small", "b@small", "a@middle", "a@large"}));
  BOOST_TEST(order_taken(workloads, {30, true}) ==
             (Names{"a@small", "b@small", "a@middle", "a-named"}));
  BOOST_TEST(order_taken(workloads, {2, false}) == (Names{"a-named", "b@small", "a@small"}));

  const bench::Schedule schedule({}, {1, false});
  BOOST_TEST(!schedule.method_for(workloads[0]).is_met(29, 1e9));
  BOOST_TEST(schedule.method_for(workloads[1]).is_met(3, 1e9));
  BOOST_TEST(!bench::Schedule({}, {1, true, 40}).method_for(workloads[1]).is_met(39, 1e9));
}

BOOST_AUTO_TEST_CASE(the_budget_never_leaves_out_the_core_set) {
  const std::vector workloads{planned("label@640x480", "label", 9000, false),
                              planned("label@320x240", "label", 2000, false),
                              planned("label@160x120", "label", 500, false)};
  BOOST_TEST(order_taken(workloads, {1, true}) == (Names{"label@160x120", "label@640x480"}));
}

BOOST_AUTO_TEST_CASE(a_huge_workloads_slow_start_is_not_expected_of_a_small_one) {
  bench::Schedule schedule({}, {});
  const auto charge = [&](double work, double warm_start_ms) {
    bench::Measurement result{"a", "", {0.1}, ""};
    result.warm_start_ms = warm_start_ms;
    schedule.charge(planned("a", "a", work, false), 0, &result);
  };
  const auto expected_ms = [&](double work) {
    return schedule.expected_ms(planned("a", "a", work, false)).value_or(0);
  };
  charge(1, 2);
  const double small_ms = expected_ms(4);
  charge(4000, 250);
  BOOST_TEST(expected_ms(4) <= small_ms);
  BOOST_TEST(expected_ms(4000) > small_ms + 450);
}

BOOST_AUTO_TEST_CASE(a_slow_reference_is_scaled_and_marked) {
  bench::ReferenceClock clock;
  const auto time = [&](const char* name, double work) {
    const bench::Job job{{}, [=] { return bench::ReferenceRun{work * work, "sum"}; }};
    return clock.time(planned(name, "a", work, false), job).value_or(bench::ReferenceTime{});
  };
  BOOST_CHECK(time("small", 2).checksum == "sum");
  BOOST_TEST(time("middle", 10).milliseconds == 100);
  const bench::ReferenceTime large = time("large", 1000);
  BOOST_TEST(large.milliseconds == 10000);
  BOOST_CHECK(large.scaled_from == "middle" && !large.checksum);
}

BOOST_AUTO_TEST_CASE(rapl_is_summed_over_packages_and_across_a_wrap) {
  const TemporaryFolder root;
  const auto set = [&](const std::string& zone, const char* name, const char* energy) {
    const std::filesystem::path folder = root.path() / "sys/class/powercap" / zone;
    std::filesystem::create_directories(folder);
    write_bytes(folder / "name", name);
    write_bytes(folder / "max_energy_range_uj", "10000000\n");
    write_bytes(folder / "energy_uj", energy);
  };
  const auto find = [&] {
    return bench::find_energy_counter(MockDevice::integrated_gpu(), root.path());
  };
  BOOST_TEST(fails_with<Error>(find, {"no RAPL"}));
  set("intel-rapl:0", "package-0\n", "9000000\n");
  set("intel-rapl:0:0", "core\n", "0\n");
  set("intel-rapl:1", "package-1\n", "0\n");
  const bench::EnergyCounter counter = find();
  set("intel-rapl:0", "package-0\n", "1000000\n");
  set("intel-rapl:0:0", "core\n", "700000\n");
  set("intel-rapl:1", "package-1\n", "500000\n");
  BOOST_CHECK_CLOSE(counter.joules(), 2.5, 1e-6);
  set("intel-rapl:1", "package-1\n", "");
  BOOST_TEST(fails_with<Error>(find, {"energy_uj", "root"}));
}

BOOST_AUTO_TEST_CASE(energy_is_power_times_the_time_of_a_call) {
  const detail::Stopwatch clock;
  const bench::EnergyCounter fifty_watts{"", [&] { return 0.05 * clock.milliseconds(); }};
  int calls = 0;
  const auto call = [&] {
    ++calls;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  };
  const double each = bench::millijoules_per_call(fifty_watts, call).value_or(0);
  BOOST_CHECK_CLOSE(each * calls, 50 * clock.milliseconds(), 100);
  BOOST_TEST(!bench::millijoules_per_call({"", [] { return 1.0; }}, call));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(bench_scenes)

BOOST_AUTO_TEST_CASE(the_known_checksums_are_those_of_the_references) {
  Names unchecked;
  for (const Workload& workload : bench::selftest_workloads(io::built_in_model_bytes())) {
    const std::string known = bench::known_checksum(workload.algorithm);
    BOOST_TEST(known.size() == 16U, workload.name);
    const bench::Job job = workload.load_inputs({});
    const std::optional<std::string> references =
        job.reference ? job.reference().checksum : std::nullopt;
    if (!references) unchecked.push_back(workload.name);
    BOOST_TEST(references.value_or(known) == known,
               workload.name << ": " << references.value_or(""));
  }
  for (const char* name : {"faces-sparse", "batch-faces"})
    std::erase(unchecked, name);  // A build may leave their model out.
  BOOST_TEST(unchecked == (Names{"mrf", "seams", "train", "saliency", "saliency-itti98", "pyramid",
                                 "bilateral", "box-blur", "pyramid-levels", "guided-filter",
                                 "batch-motion", "batch-saliency", "expression-exact"}));
}

BOOST_AUTO_TEST_CASE(every_detector_finds_the_drawn_faces) {
  const bench::FaceScene scene = bench::render_face_scene({360, 240});
  BOOST_TEST(scene.faces.size() == 4U);
  std::vector<Cascade> cascades;
  if (find_face_model()) cascades.push_back(built_in_cascade());
  using enum bench::Classifiers;
  for (const auto kind : {haar_stumps, haar_trees, lbp}) {
    cascades.push_back(faces::make_cascade(bench::drawn_face_cascade(kind)));
  }
  on_every_device([&](Queue& queue) {
    for (const Cascade& cascade : cascades) {
      const std::vector<Face> found = FaceDetector(queue.device(), cascade).run(queue, scene.photo);
      BOOST_TEST(found.size() <= scene.faces.size() + 1);
      for (const Rect& face : scene.faces) {
        BOOST_TEST(finds(found, face), "kind " << cascade.kind() << " misses " << face);
      }
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace bifovea::test
