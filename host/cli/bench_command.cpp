#include <CLI/CLI.hpp>

#include "bench/runner.hpp"
#include "host/cli/bench_report.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/numbers.hpp"
#include "host/cli/outputs.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  std::optional<std::string> data;
  std::optional<std::string> output;
  std::vector<std::string> only;
  int runs = bench::least_runs;
  std::string kernels = "fastest";
};

KernelChoice kernel_choice_named(const std::string& name) {
  const auto& names = kernel_choice_names;
  return static_cast<KernelChoice>(std::find(names.begin(), names.end(), name) - names.begin());
}

std::vector<DeviceInfo> devices_for(const std::string& selector) {
  if (!selector.empty()) return {find_device(selector)};
  std::vector<DeviceInfo> devices = list_devices().devices;
  if (devices.empty()) devices.push_back(find_device("auto"));  // Throws, with the reasons.
  return devices;
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  detail::require_range("--runs", words.runs, bench::least_runs, 1'000'000);
  if (words.output) {
    ending_among("-o", *words.output, {".json"});
    check_outputs({*words.output}, {});
  }
  if (words.data && !std::filesystem::is_directory(*words.data)) {
    throw FileError("--data must be a folder, and " + *words.data + " is not one");
  }
  const bench::Plan plan{bench::select_workloads(words.only),
                         devices_for(common.device),
                         words.data,
                         words.runs,
                         {kernel_choice_named(words.kernels)}};

  bench::Results results;
  {
    ProgressBar progress(plan.workloads.size() * plan.devices.size());
    results = bench::run(plan, [&](const std::string& step) { progress.start_step(step); });
  }
  if (words.output) write_together({{*words.output, bench_json(plan, results)}});
  if (common.json) {
    print(bench_json(plan, results));
  } else {
    print_bench_table(plan, results);
  }

  for (const bench::Failure& failure : results.failures) {
    report_error(failure.workload + " failed: " + failure.reason);
  }
  for (const std::string& workload : results.mismatches) {
    report_error("the outputs of " + workload + " differ between devices");
  }
  return results.failures.empty() && results.mismatches.empty() ? done : failed;
}

}  // namespace

Command add_bench_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser = app.add_subcommand("bench", "Time the algorithms on every device, or on one");
  parser->footer("Example:\n  bifovea bench --only stereo-bm -o results.json");
  parser->add_option("--data", words->data, "Real inputs, in place of rendered scenes")
      ->type_name("DIR");
  parser->add_option("--only", words->only, "Run the workloads whose names contain this")
      ->type_name("NAME");
  parser->add_option("-o,--output", words->output, "Also write the results here")
      ->type_name("FILE.json");
  add_integer(*parser, "--runs", words->runs,
              "The least number of timed calls; a video workload always times its 100 frames")
      ->capture_default_str();
  parser
      ->add_option("--kernels", words->kernels, "Which runs where a kernel has a native CUDA twin")
      ->check(CLI::IsMember(kernel_choice_names))
      ->capture_default_str();
  return {parser, [words](const CommonOptions& common) { return run(*words, common); }};
}

}  // namespace bifovea::cli
