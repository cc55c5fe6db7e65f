#include <CLI/CLI.hpp>
#include <iostream>

#include <bifovea/platform/files.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/common/timings.hpp"
#include "cli/outputs/outputs.hpp"
#include "cli/train/examples.hpp"
#include "io/saved_state_file.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

struct Words {
  ExampleFolders folders;
  std::string output;
  bool resume = false;
  ParameterFlags flags;
  TrainingParameters parameters;  ///< From the flags, once they are parsed.

  [[nodiscard]] std::string checkpoint() const { return output + ".checkpoint"; }
  /// There is no place beside a pipe or a device.
  [[nodiscard]] bool has_checkpoint() const { return !system::is_stream(output); }
};

void resume(CascadeTrainer& trainer, const Words& words, std::string_view checkpoint) {
  try {
    trainer.resume(checkpoint);
  } catch (const FileError& error) {
    throw FileError(concat("cannot resume from ", words.checkpoint(), ": ", error.what()));
  }
  note(concat("resuming after stage ", trainer.stages_done()));
}

/// Returns the last stage's reports.
std::vector<StageReport> train(CascadeTrainer& trainer, const Words& words,
                               const std::vector<std::string>& poses, Outputs& outputs) {
  const detail::Stopwatch clock;
  std::vector<StageReport> reports;
  while (trainer.stages_done() < words.parameters.stages) {
    const std::string stage =
        concat("stage ", trainer.stages_done() + 1, '/', words.parameters.stages);
    {
      const ProgressBar bar(words.parameters.stages);
      bar.show(trainer.stages_done(), stage);
      reports = trainer.train_stage();
      if (words.has_checkpoint()) outputs.write(words.checkpoint(), trainer.checkpoint());
      outputs.commit();
    }
    for (std::size_t i = 0; i < poses.size(); ++i) {
      std::cerr << concat(stage, ", ", fixed(clock.milliseconds() / 1000, 1), " s, ", poses[i],
                          ": ", reports[i].classifiers, " classifiers keep ",
                          fixed(100 * reports[i].found, 1), "% of validation; ",
                          fixed(1e6 * reports[i].passed, 1), " windows in a million got here\n");
    }
  }
  return reports;
}

ExitStatus run(const Words& words, const CommonOptions& common) {
  Timings timings;
  words.parameters.validate();
  if (words.folders.bits) detail::require_range("--bits", *words.folders.bits, 8, 16);
  Outputs outputs(common);
  for (const auto& folder : folders_of(words.folders)) outputs.add_input(folder);
  outputs.add_file("-o", words.output, Content::other);
  if (words.has_checkpoint()) outputs.add_file("-o", words.checkpoint(), Content::other);
  const std::string checkpoint = words.resume ? io::read_saved_state(words.checkpoint()) : "";
  TrainingSet examples = read_examples(words.folders);
  std::vector<std::string> poses;
  for (const TrainingPose& pose : examples.poses) poses.push_back(pose.name);
  timings.end_step("read");

  const Device device = Device::open(common.device);
  timings.end_step("device_start");
  if (device.info().kind == DeviceKind::cpu && words.parameters.samples > 10000) {
    note("on a CPU this can take hours; --samples 2000 --stages 8 gives a first result");
  }
  CascadeTrainer trainer(device, std::exchange(examples, {}), words.parameters);
  if (words.resume) resume(trainer, words, checkpoint);
  timings.end_step("build");
  const std::vector<StageReport> reports = train(trainer, words, poses, outputs);
  timings.end_step("train");
  const std::string model = trainer.finish().bytes;
  outputs.write(words.output, model);
  outputs.commit();
  timings.end_step("finish");

  auto last_stage = nlohmann::ordered_json::array();
  for (std::size_t i = 0; i < reports.size(); ++i) {
    last_stage.push_back({{"pose", poses[i]},
                          {"classifiers", reports[i].classifiers},
                          {"found", reports[i].found},
                          {"passed", reports[i].passed}});
  }
  if (common.json) {
    print_json({{"device", device.info().id},
                {"output", words.output},
                {"bytes", model.size()},
                {"stages", trainer.stages_done()},
                {"last_stage", last_stage},
                {"timings_ms", timings.with_total()}});
  } else {
    print(concat(words.output, ": ", trainer.stages_done(), " stages, ", model.size(),
                 " bytes, on ", device.info().id, " (", device.info().name, ")\n"));
  }
  return done;
}

}  // namespace

Command add_train_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser = app.add_subcommand("train", "Train a sparse cascade for any object");
  parser->footer(
      "Example:\n  bifovea train --positives signs/ --negatives streets/ -o signs.cascade\n"
      "  bifovea faces photo.jpg --cascade signs.cascade --overlay found.png");
  ExampleFolders& folders = words->folders;
  parser
      ->add_option("--positives", folders.positives,
                   "Upright crops, or a folder of them for each pose")
      ->required()
      ->type_name("DIR");
  parser->add_option("--negatives", folders.negatives, "Images without the object")
      ->required()
      ->type_name("DIR");
  parser
      ->add_option("--validation", folders.validation,
                   "Crops that only set thresholds; by default every tenth")
      ->type_name("DIR");
  parser->add_option("-o,--output", words->output, "MODEL.checkpoint is saved after each stage")
      ->required()
      ->type_name("MODEL");
  parser->add_flag("--resume", words->resume, "Go on from MODEL.checkpoint");
  add_integer(*parser, "--bits", folders.bits, "The significant bits of 16-bit inputs, such as 12");
  words->flags.add(*parser, table_of(TrainingParameters{}));
  return {parser, [words](const CommonOptions& common) {
            words->parameters = words->flags.given<TrainingParameters>();
            return run(*words, common);
          }};
}

}  // namespace bifovea::cli
