// From the words of `bifovea motion` to a MotionJob.
#include <CLI/CLI.hpp>

#include <bifovea/internal/text.hpp>

#include "cli/common/numbers.hpp"
#include "cli/motion/job.hpp"

namespace bifovea::cli {
namespace {

// A group's title names the models that its options apply to.
constexpr const char* group_prefix = "Options of --model ";

struct Words {
  MotionJob job;
  std::string model = "adaptive";
  AdaptiveParameters adaptive;
  Mog2Parameters mog2;
  GmmParameters gmm;
  bool no_shadows = false;
  std::optional<int> gaussians;
  std::optional<double> learning_rate;
};

BackgroundParameters model_of(Words words) {
  words.adaptive.shadows = words.mog2.shadows = !words.no_shadows;
  if (words.gaussians) words.mog2.gaussians = words.gmm.gaussians = *words.gaussians;
  words.mog2.learning_rate = words.learning_rate;
  if (words.learning_rate) words.gmm.learning_rate = static_cast<float>(*words.learning_rate);
  if (words.model == "mog2") return words.mog2;
  if (words.model == "gmm") return words.gmm;
  return words.adaptive;
}

MotionJob job_of(const Words& words, const CLI::App& parser) {
  for (const CLI::Option* option : parser.get_options()) {
    const std::string& group = option->get_group();
    if (option->count() > 0 && group.starts_with(group_prefix) &&
        !detail::contains(group, words.model)) {
      throw ParameterError(detail::concat(option->get_name(), " applies to ",
                                          group.substr(group.find("--")), ", not to ",
                                          words.model));
    }
  }
  for (const auto& [idle, cause] : {std::pair{"--shadow-value", "--no-shadows"},
                                    {"--shadow-threshold", "--no-shadows"},
                                    {"--history", "--learning-rate"}}) {
    if (parser.count(idle) > 0 && parser.count(cause) > 0)
      throw ParameterError(detail::concat(idle, " has no effect with ", cause));
  }
  MotionJob job = words.job;
  job.model = model_of(words);
  validate(job.model);
  LabelParameters{.min_area = job.min_area.value_or(1)}.validate();
  if (job.bits) detail::require_range("--bits", *job.bits, 8, 16);
  return job;
}

void set_group(const char* models, std::initializer_list<CLI::Option*> options) {
  for (CLI::Option* option : options) {
    option->group(std::string(group_prefix) + models)->capture_default_str();
  }
}

void add_model_options(CLI::App& parser, Words& words) {
  set_group("adaptive", {add_integer(parser, "--threshold", words.adaptive.threshold,
                                     "The least change that counts, in grey levels"),
                         add_integer(parser, "--absorb-frames", words.adaptive.absorb_frames,
                                     "The longest that a still object stays foreground")});
  set_group("adaptive and mog2",
            {parser.add_flag("--no-shadows", words.no_shadows, "Count shadows as moving")});
  set_group("mog2 and gmm", {add_integer(parser, "--gaussians", words.gaussians,
                                         "mog2: 1 to 16 (5); gmm: 3 to 7 (3)"),
                             parser.add_option("--learning-rate", words.learning_rate,
                                               "mog2: follows --history; gmm: 0.002")});
  Mog2Parameters& mog2 = words.mog2;
  set_group(
      "mog2",
      {add_integer(parser, "--history", mog2.history, "The frames that the model remembers"),
       parser.add_option("--var-threshold", mog2.background_threshold,
                         "Squared deviations within which a pixel is background"),
       parser.add_option("--var-threshold-gen", mog2.ownership_threshold,
                         "Squared deviations within which a Gaussian learns"),
       parser.add_option("--background-ratio", mog2.background_share,
                         "The weight that makes up the background"),
       parser.add_option("--var-init", mog2.new_variance, "A new Gaussian's variance"),
       parser.add_option("--var-min", mog2.least_variance, "The least variance"),
       parser.add_option("--var-max", mog2.most_variance, "The most variance"),
       parser.add_option("--complexity-prior", mog2.complexity_prior,
                         "How soon an unused Gaussian is dropped"),
       parser.add_option("--shadow-threshold", mog2.shadow_ratio,
                         "The darkest shadow, as a share of the background"),
       add_integer(parser, "--shadow-value", mog2.shadow_value, "A shadow's value in raw masks")});
  set_group("gmm",
            {parser.add_option("--background-weight", words.gmm.background_weight,
                               "A match that weighs more is background"),
             parser.add_option("--new-deviation", words.gmm.new_deviation,
                               "A new Gaussian's, in grey levels"),
             parser.add_option("--least-deviation", words.gmm.least_deviation, "In grey levels")});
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
  add_integer(*parser, "--max-missed", job.tracker.most_missed_frames,
              "The frames for which a hidden object keeps its id")
      ->capture_default_str();
  parser->add_option("--save-state", job.save_state, "Save model and tracks at the end")
      ->type_name("FILE");
  parser->add_option("--load-state", job.load_state, "Go on from a saved state")->type_name("FILE");
  add_integer(*parser, "--bits", job.bits, "The significant bits of 16-bit frames, such as 12");
  add_model_options(*parser, *words);
  return {parser, [words, parser](const CommonOptions& common) {
            return run_motion(job_of(*words, *parser), common);
          }};
}

}  // namespace bifovea::cli
