#include <nlohmann/json.hpp>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/bench/results_json.hpp>
#include <bifovea/bench/selftest.hpp>

#include "cli/bench/options.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/selftest/report.hpp"
#include "io/cascades/cascade_file.hpp"

namespace bifovea::cli {
namespace {

using bench::Check;
using nlohmann::ordered_json;

/// Each line is printed as it is known, so that a driver's crash leaves a report up to there.
ExitStatus run(const BenchChoice& choice, const CommonOptions& common) {
  const auto workloads =
      bench::select_workloads(bench::selftest_workloads(io::built_in_model_bytes()), choice.only);
  const Device device = Device::open(common.device, choice.device_options());
  const ordered_json described = bench::device_json(bench::record_of(device));
  if (!common.json) print_device_heading(described);

  ordered_json checks = ordered_json::array();
  int wrong = 0;
  ProgressBar progress(workloads.size());
  for (const bench::Workload& workload : workloads) {
    progress.start_step(workload.name);
    const Check check = bench::check(workload, device);
    wrong += check.passed() ? 0 : 1;
    checks.push_back(check_json(check));
    if (!common.json) print_check(check);
  }
  const std::string all = counted(std::ssize(workloads), "check");
  if (common.json) {
    print_json({{"device", device.info().id},
                {"passed", wrong == 0},
                {"devices", ordered_json::array({described})},
                {"checks", checks}});
  } else if (wrong == 0) {
    print("\n" + all + " passed.\n");
  }
  if (wrong == 0) return done;
  report_error(detail::concat(wrong, " of ", all, " failed on ", device.info().id,
                              "; put all of this output in a bug report"));
  return failed;
}

}  // namespace

Command add_selftest_command(CLI::App& app) {
  auto choice = std::make_shared<BenchChoice>();
  CLI::App* parser =
      app.add_subcommand("selftest", "Check every algorithm on a device against known results");
  parser->footer("Example:\n  bifovea selftest --device opencl");
  choice->add_options(*parser);
  return {parser, [choice](const CommonOptions& common) { return run(*choice, common); }};
}

}  // namespace bifovea::cli
