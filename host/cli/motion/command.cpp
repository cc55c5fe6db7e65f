// From the words of `bifovea motion` to a MotionJob.
#include <CLI/CLI.hpp>

#include "cli/common/numbers.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/motion/job.hpp"

namespace bifovea::cli {
namespace {

constexpr int most_at_once = 1024;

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
  std::ignore = job.counting.counter();
  if (parser.count("--delay") > 0 && !job.confirms_tracks())
    throw ParameterError("--delay has no effect without --mot, --line or --zone");
  if (job.files.mot == "-" && job.inputs.size() > 1)
    throw ParameterError("with several inputs, --mot needs {name} in it, as in {name}.txt");
  if (!job.clips.ending.starts_with('.')) job.clips.ending.insert(0, ".");
  job.clips.validate();
  LabelParameters{.min_area = job.min_area.value_or(1)}.validate();
  if (job.bits) detail::require_range("--bits", *job.bits, 8, 16);
  if (job.files_at_once) detail::require_range("--at-once", *job.files_at_once, 1, most_at_once);
  if (std::ranges::count(job.inputs, "-") > 1)
    throw ParameterError("only one input can be standard input");
  return job;
}

void add_tracking_options(CLI::App& parser, Words& words) {
  MotionJob& job = words.job;
  parser
      .add_option("--mot", job.files.mot,
                  "Confirmed tracks, as MOTChallenge rows with frames from 1")
      ->type_name("FILE");
  job.counting.add_to(parser);
  words.flags.add(parser, table_of(TrackerParameters{}));
  parser
      .add_option("--ignore", job.files.ignore,
                  "A picture that is white where motion does not count")
      ->type_name("MASK");
  CLI::Option* clips = parser
                           .add_option("--clips", job.files.clips,
                                       "A video of each burst of motion, named by its time")
                           ->type_name("DIR");
  for (CLI::Option* option :
       {parser.add_option("--clip-lead", job.clips.lead_seconds,
                          "A clip's seconds before the motion"),
        parser.add_option("--clip-tail", job.clips.tail_seconds,
                          "A clip's seconds after the motion"),
        parser.add_option("--clip-format", job.clips.ending, "The ending of a clip's name")})
    option->capture_default_str()->needs(clips);
}

}  // namespace

Command add_motion_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  MotionJob& job = words->job;
  CLI::App* parser =
      app.add_subcommand("motion", "Find and follow what moves before a fixed camera");
  parser->footer(
      "Example:\n  bifovea motion lobby.mp4 --objects objects.csv --overlay overlay.mp4\n"
      "  bifovea motion street.mp4 --line 384,0,384,576 --events - --clips clips\n"
      "  bifovea motion rtsp://door/live rtsp://yard/live --reconnect --objects -\n\n"
      "With several inputs, {name} in the name of a file stands for each input's own.");
  parser
      ->add_option("INPUT", job.inputs,
                   "Videos, folders of frames, /dev/video0, URLs, or - for standard input")
      ->required();
  parser->add_option("--model", words->model, "The background model")
      ->check(CLI::IsMember({"adaptive", "mog2", "gmm"}))
      ->capture_default_str();
  parser
      ->add_option(
          "--objects", job.objects,
          "Each object in each frame: .csv, .jsonl, or - for JSON lines on standard output")
      ->type_name("FILE");
  parser->add_flag("--times", job.lists_times, "Add each frame's time, in seconds, to those rows")
      ->needs("--objects");
  parser
      ->add_option("--overlay", job.files.overlay,
                   "Mask, boxes and ids over the frames: a video or a folder")
      ->type_name("OUT");
  parser->add_option("--masks", job.files.masks, "Clean masks of 0 and 255")->type_name("DIR");
  parser->add_option("--raw-masks", job.files.raw_masks, "The model's masks, with 127 for shadow")
      ->type_name("DIR");
  parser->add_option("--background", job.files.background, "The background after the last frame")
      ->type_name("PICTURE");
  add_integer(*parser, "--min-area", job.min_area,
              "A smaller object is not listed (a 5000th of the frame)");
  parser->add_flag("--fill-holes", job.fill_holes, "Fill the holes of the clean mask");
  add_tracking_options(*parser, *words);
  parser->add_option("--save-state", job.files.save_state, "Save model and tracks at the end")
      ->type_name("FILE");
  parser->add_option("--load-state", job.files.load_state, "Go on from a saved state")
      ->type_name("FILE");
  add_integer(*parser, "--bits", job.bits, "The significant bits of 16-bit frames, such as 12");
  parser->add_option("--size", job.video.size, "Scale the frames to this first")->type_name("WxH");
  add_integer(*parser, "--at-once", job.files_at_once,
              "How many files run side by side (one for each core, from 4 to 16)");
  job.video.add_to(*parser);
  job.video.add_reconnecting_to(*parser);
  words->flags.add(*parser, "--model",
                   {{"adaptive", table_of(AdaptiveParameters{})},
                    {"mog2", table_of(Mog2Parameters{})},
                    {"gmm", table_of(GmmParameters{})}});
  return {parser, [words, parser](const CommonOptions& common) {
            return run_motion(job_of(*words, *parser), common);
          }};
}

}  // namespace bifovea::cli
