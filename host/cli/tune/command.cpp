#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <bifovea/internal/device_access.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/tune/report.hpp"
#include "cli/tune/storing.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  std::vector<std::string> only;
  bool verbose = false;
  bool show = false;
  bool forget = false;
};

ExitStatus run(const Words& words, const CommonOptions& common) {
  if (words.verbose && common.json) {
    throw ParameterError("--verbose has no effect with --json, which lists every candidate");
  }
  const std::vector<tuner::Subject> subjects = tuner::select_subjects(words.only);
  const Device device = Device::open(common.device);
  const detail::TuningFile& file = detail::tuning_file_of(device);
  std::vector<tuner::Finding> findings;
  bool sound = true;
  if (words.forget) {
    if (file.forget()) note("removed " + file.path().string());
  } else {
    if (!words.show) sound = tune_and_store(device, subjects, findings);
    if (!detail::stored_tuning_is_wanted()) note("BIFOVEA_TUNING is off, so no tuning is used");
  }

  const TuneReport report{device.info(), file.path(), file.load(), findings};
  if (common.json) {
    print(json_text(tune_json(report)));
  } else {
    print_tune_text(report, words.verbose);
  }
  return sound ? done : failed;
}

}  // namespace

Command add_tune_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser =
      app.add_subcommand("tune", "Find and store the fastest kernel shapes for a device");
  parser->footer(
      "Example:\n  bifovea tune --device opencl\n\n"
      "It takes a minute or two; leave the device idle meanwhile. Results never change.");
  CLI::Option* only =
      parser->add_option("--only", words->only, "Tune the kernels whose names contain this")
          ->type_name("NAME");
  CLI::Option* verbose = parser->add_flag("--verbose", words->verbose, "List every candidate");
  CLI::Option* show =
      parser->add_flag("--show", words->show, "Only show what is stored")->excludes(only, verbose);
  parser->add_flag("--forget", words->forget, "Go back to the defaults")
      ->excludes(only, verbose, show);
  return {parser, [words](const CommonOptions& common) { return run(*words, common); }};
}

}  // namespace bifovea::cli
