// From the words of `bifovea motion` to a MotionJob.
#include <CLI/CLI.hpp>

#include "cli/common/numbers.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/motion/job.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  MotionJob job;
  std::string model = "adaptive";
  ParameterFlags flags;
};

BackgroundParameters model_of(const Words& words) {
  if (words.model == "mog2") return words.flags.given<Mog2Parameters>();
  if (words.model == "gmm") return words.flags.given<GmmParameters>();
  return words.flags.given<AdaptiveParameters>();
}

MotionJob job_of(const Words& words, const CLI::App& parser) {
  refuse_foreign_options(parser, "--model", words.model);
  for (const auto& [idle, cause] : {std::pair{"--shadow-value", "--no-shadows"},
                                    {"--shadow-threshold", "--no-shadows"},
                                    {"--history", "--learning-rate"}}) {
    if (parser.count(idle) > 0 && parser.count(cause) > 0)
      throw ParameterError(detail::concat(idle, " has no effect with ", cause));
  }
  MotionJob job = words.job;
  job.model = model_of(words);
  job.tracker = words.flags.given<TrackerParameters>();
  validate(job.model);
  check_fields(job.tracker);
  LabelParameters{.min_area = job.min_area.value_or(1)}.validate();
  if (job.bits) detail::require_range("--bits", *job.bits, 8, 16);
  return job;
}

}  // namespace

Command add_motion_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  MotionJob& job = words->job;
  CLI::App* parser =
      app.add_subcommand("motion", "Find and follow what moves before a fixed camera");
  parser->footer(
      "Example:\n  bifovea motion lobby.mp4 --objects objects.csv --overlay overlay.mp4");
  parser
      ->add_option("INPUT", job.input,
                   "A video, a folder of frames, /dev/video0, a URL, or - for standard input")
      ->required();
  parser->add_option("--model", words->model, "The background model")
      ->check(CLI::IsMember({"adaptive", "mog2", "gmm"}))
      ->capture_default_str();
  parser->add_option("--objects", job.objects, "Each object in each frame: .csv or .jsonl")
      ->type_name("FILE");
  parser
      ->add_option("--overlay", job.overlay,
                   "Mask, boxes and ids over the frames: a video or a folder")
      ->type_name("OUT");
  parser->add_option("--masks", job.masks, "Clean masks of 0 and 255")->type_name("DIR");
  parser->add_option("--raw-masks", job.raw_masks, "The model's masks, with 127 for shadow")
      ->type_name("DIR");
  parser->add_option("--background", job.background, "The background after the last frame")
      ->type_name("PNG");
  add_integer(*parser, "--min-area", job.min_area,
              "A smaller object is not listed (a 5000th of the frame)");
  parser->add_flag("--fill-holes", job.fill_holes, "Fill the holes of the clean mask");
  words->flags.add(*parser, table_of(TrackerParameters{}));
  parser->add_option("--save-state", job.save_state, "Save model and tracks at the end")
      ->type_name("FILE");
  parser->add_option("--load-state", job.load_state, "Go on from a saved state")->type_name("FILE");
  add_integer(*parser, "--bits", job.bits, "The significant bits of 16-bit frames, such as 12");
  words->flags.add(*parser, "--model",
                   {{"adaptive", table_of(AdaptiveParameters{})},
                    {"mog2", table_of(Mog2Parameters{})},
                    {"gmm", table_of(GmmParameters{})}});
  return {parser, [words, parser](const CommonOptions& common) {
            return run_motion(job_of(*words, *parser), common);
          }};
}

}  // namespace bifovea::cli
