// Prints what each launch of a workload would execute on an Intel GPU, as a line of JSON for each
// workload. scripts/estimate turns that into times; docs/internals/intel-counts.md
// explains.
#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/selftest.hpp>

#include "diagnostics/bench/files.hpp"
#include "io/cascades/cascade_file.hpp"
#include "tests/igpu/counting_device.hpp"

namespace bifovea::igpu {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::string ocloc = "ocloc", target = "skl", dialect = "16", folder = "igpu", data;
  int units = 24;
  bool selftest = false;
  std::vector<std::string> workloads;
};

/// Beside each kernel's assembly, the same with how often each instruction ran.
void write_profiles(const std::vector<CountedLaunch>& launches) {
  std::map<const MachineKernel*, std::vector<double>> totals;
  for (const CountedLaunch& launch : launches) {
    std::vector<double>& total = totals[launch.kernel];
    total.resize(launch.counts.trips.size());
    std::ranges::transform(total, launch.counts.trips, total.begin(), std::plus());
  }
  for (const auto& [kernel, trips] : totals) {
    std::ofstream file(std::filesystem::path(kernel->assembly).replace_extension(".trips"));
    for (std::size_t i = 0; i < trips.size(); ++i)
      file << std::setw(10) << std::llround(trips[i]) << ' ' << kernel->instructions[i].text
           << '\n';
  }
}

Json described(const CountedLaunch& launch) {
  const Counts& counts = launch.counts;
  return {{"kernel", launch.name},
          {"assembly", launch.kernel->assembly},
          {"simd_width", launch.kernel->simd_width},
          {"parts", launch.parts},
          {"groups", launch.groups},
          {"most_groups", launch.most_groups},
          {"threads", counts.threads},
          {"instructions", counts.instructions},
          {"passes", counts.passes},
          {"messages", counts.traffic.messages},
          {"cache_lines", counts.traffic.cache_lines},
          {"local_cycles", counts.traffic.local_cycles},
          {"bytes", counts.bytes},
          {"longest_thread", counts.longest_thread}};
}

/// A name such as "label@800x600" may have any size.
bench::Workload workload_named(const std::string& name) {
  const std::string model = io::built_in_model_bytes();
  Size size{};
  const std::size_t at = name.find('@');
  if (at != std::string::npos) std::sscanf(&name[at], "@%dx%d", &size.width, &size.height);
  for (const bench::Algorithm& algorithm : bench::all_algorithms(model)) {
    if (algorithm.name == name.substr(0, at) && size.area() > 0)
      return bench::sized_workload(algorithm, size);
  }
  for (const bench::Workload& workload : bench::all_workloads(model, false)) {
    if (workload.name == name) return workload;
  }
  throw ParameterError("no workload is named " + name);
}

/// One frame, after the whole of a clip has gone before.
void count_workload(const std::string& name, const Options& options, Counter& counter,
                    const Device& device) {
  const bench::Workload workload = workload_named(name);
  bench::DataFolder data;
  if (!options.data.empty()) data = diagnostics::data_files_in(options.data);
  const bench::Job job = workload.load_inputs(data);
  const std::unique_ptr<bench::Trial> trial = job.build(device);
  Queue queue(device);
  trial->upload(queue);
  if (workload.frames > 1) trial->run_through(queue);
  counter.mode = Counter::sampling;
  trial->run(queue);
  counter.mode = Counter::off;

  Json launches = Json::array();
  for (const CountedLaunch& launch : counter.launches) launches.push_back(described(launch));
  std::cout << Json{{"workload", name},
                    {"pixels", workload.size.area() * workload.images},
                    {"work", workload.work},
                    {"frames", trial->frames_per_run()},
                    {"launches", launches}}
            << std::endl;
  write_profiles(std::exchange(counter.launches, {}));
}

/// Returns whether Intel's machine code gave every checksum.
bool run_selftest(const Options& options, Counter& counter, const Device& device) {
  bool passed = true;
  counter.mode = Counter::whole;
  for (const bench::Workload& workload : bench::select_workloads(
           bench::selftest_workloads(io::built_in_model_bytes()), options.workloads)) {
    const bench::Check check = bench::check(workload, device);
    std::cout << options.target << ' ' << workload.name << ": "
              << (check.passed() ? "right" : "WRONG " + check.error) << " in "
              << std::llround(check.milliseconds) << " ms" << std::endl;
    passed = passed && check.passed();
    counter.launches.clear();
  }
  return passed;
}

int run(const Options& options) {
  Counter counter{{options.ocloc, options.target, std::filesystem::absolute(options.folder)}};
  const Device device = counting_device(counter, options.dialect, options.units);
  if (options.selftest) return run_selftest(options, counter, device) ? 0 : 1;
  for (const std::string& name : options.workloads) count_workload(name, options, counter, device);
  return 0;
}

}  // namespace
}  // namespace bifovea::igpu

int main(int argc, char** argv) try {
  bifovea::igpu::Options options;
  CLI::App app("Count what workloads would execute on an Intel GPU");
  app.option_defaults()->always_capture_default();
  app.add_option("workloads", options.workloads, "Such as stereo-bm-aloe or label@800x600");
  app.add_option("--ocloc", options.ocloc, "Intel's offline compiler");
  app.add_option("--target", options.target, "The GPU, as ocloc names it");
  app.add_option("--units", options.units, "How many execution units it has");
  app.add_option("--dialect", options.dialect, "A value of BIFOVEA_AS_IGPU");
  app.add_option("--folder", options.folder, "Where the assembly and its trip counts are kept");
  app.add_option("--data", options.data, "Real inputs, as for bifovea bench");
  app.add_flag("--selftest", options.selftest, "Interpret the self-test, and check its results");
  CLI11_PARSE(app, argc, argv);
  return bifovea::igpu::run(options);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
