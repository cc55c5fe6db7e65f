#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <bifovea/bench/figures.hpp>
#include <bifovea/bench/results_json.hpp>
#include <bifovea/platform/files.hpp>
#include <bifovea/platform/interrupts.hpp>

#include "cli/checkup/report.hpp"
#include "cli/checkup/stages.hpp"
#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"
#include "cli/outputs/outputs.hpp"
#include "cli/selftest/report.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  std::string output;
  std::vector<std::string> only;
  std::optional<std::string> like;
  int seconds = 900;
};

/// Gives the reason if it fails, since the results are still worth printing.
std::optional<std::string> save(const Checkup& checkup, const std::string& path, Outputs& outputs) {
  try {
    outputs.write(path, json_text(checkup_json(checkup)));
    outputs.commit();
    return std::nullopt;
  } catch (const FileError& error) {
    return error.what();
  }
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  detail::require_range("--seconds", words.seconds, 1, 1'000'000);
  ending_among("-o", words.output, {".json"});
  Outputs outputs(common);
  outputs.add_file("-o", words.output, Content::other);
  const CheckupPlan plan = plan_checkup(words.only);
  const Device device = Device::open(common.device);
  const system::StopFlag& stop = system::stop_on_interrupt();

  Checkup checkup{bench::record_of(device),
                  words.like.value_or(bench::nearest_igpu(device.info()))};
  if (!common.json) print_device_heading(bench::device_json(checkup.device));
  // After each step, in case the driver ends the process. A pipe could not take it back.
  const auto save_so_far = [&] {
    if (!system::is_stream(words.output)) save(checkup, words.output, outputs);
  };
  const auto after_check = [&](const bench::Check& check) {
    save_so_far();
    if (!common.json) print_check(check);
  };
  const auto after_tuning = [&](const CheckupTuning& tuning) {
    save_so_far();
    if (!common.json) print_checkup_tuning(tuning);
  };
  run_stages(device, plan, words.seconds,
             {after_check, after_tuning, save_so_far, [&] { return stop.load(); }}, checkup);
  const std::optional<std::string> unwritten = save(checkup, words.output, outputs);

  if (common.json) {
    print_json(checkup_json(checkup));
  } else {
    print_checkup_times(checkup);
    if (!unwritten) print("\nThe results are in " + words.output + '\n');
  }
  const std::vector<std::string> faults = checkup.faults();
  for (const std::string& fault : faults) report_error(bench::printable(fault));
  if (unwritten) throw FileError(*unwritten);
  if (checkup.state == Checkup::State::finished) return faults.empty() ? done : failed;
  report_error("interrupted; " + words.output + " holds what was measured");
  return interrupted;
}

}  // namespace

Command add_checkup_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser = app.add_subcommand(
      "checkup", "Test, tune and time a device, beside our estimates for Intel iGPUs");
  parser->footer(
      "Example:\n  bifovea checkup -o checkup.json\n\n"
      "It takes some minutes; leave the device idle meanwhile. It stores a tuning, as tune does.");
  parser->add_option("-o,--output", words->output, "Write the results here")
      ->type_name("FILE.json")
      ->required();
  parser
      ->add_option("--only", words->only,
                   "Run only the checks, kernels and workloads whose names contain this")
      ->type_name("NAME");
  parser
      ->add_option("--like", words->like,
                   "The iGPU whose estimates are shown; by default the one most like the device")
      ->check(CLI::IsMember(bench::igpu_names));
  add_integer(*parser, "--seconds", words->seconds,
              "The time for the tuner and the benchmark together")
      ->capture_default_str();
  return {parser, [words](const CommonOptions& common) { return run(*words, common); }};
}

}  // namespace bifovea::cli
