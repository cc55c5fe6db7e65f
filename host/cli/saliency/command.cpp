// From the words of `bifovea saliency` to a SaliencyJob.
#include <CLI/CLI.hpp>

#include "cli/common/numbers.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/common/values.hpp"
#include "cli/saliency/job.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

constexpr int usual_rounds = 3;

struct Words {
  SaliencyJob job;
  ParameterFlags flags;
  std::vector<std::string> weights;
  std::optional<std::string> crop;
  std::optional<int> rounds;
  bool centre_prior = false, flicker = false, faces = false, iterative = false;
};

void set_weight(ChannelWeights& weights, const std::string& word) {
  const std::size_t equals = std::min(word.find('='), word.size());
  const std::string name = word.substr(0, equals) == "color" ? "colour" : word.substr(0, equals);
  const std::vector<Parameter>& channels = table_of(weights).parameters;
  const auto channel = std::ranges::find(channels, name, &Parameter::name);
  if (channel == channels.end() || equals == word.size()) {
    throw ParameterError(
        concat("--weights must be like colour=2,orientation=0.5, with intensity, colour, "
               "orientation, corners, flicker or faces, not \"",
               word, '"'));
  }
  channel->set(&weights,
               parse_value(*channel, "each weight of --weights", word.substr(equals + 1)));
}

Size parse_shape(const std::string& text) {
  const std::size_t colon = text.find_first_of(":xX");
  const int width = parse_integer(text.substr(0, colon)).value_or(0);
  const int height =
      colon == std::string::npos ? 0 : parse_integer(text.substr(colon + 1)).value_or(0);
  if (width < 1 || height < 1)
    throw ParameterError(concat("--crop must be like 1:1 or 16:9, not \"", text, '"'));
  return {width, height};
}

SaliencyJob job_of(const Words& words) {
  SaliencyJob job = words.job;
  SaliencyParameters& parameters = job.parameters;
  parameters = words.flags.given<SaliencyParameters>();
  parameters.centre_prior = words.centre_prior ? 1 : 0;
  parameters.weights.flicker = words.flicker ? 1 : 0;
  parameters.weights.faces = words.faces ? 1 : 0;
  for (const std::string& word : words.weights) set_weight(parameters.weights, word);
  if (words.iterative) {
    parameters.iterative_rounds = words.rounds.value_or(usual_rounds);
    detail::require_range("--rounds", parameters.iterative_rounds, 1, 10);
  }
  parameters.validate();
  if ((words.faces && parameters.weights.faces == 0) ||
      (words.flicker && parameters.weights.flicker == 0)) {
    throw ParameterError("--weights gives 0 to a channel that another option asks for");
  }
  if (job.cascade && parameters.weights.faces == 0)
    throw ParameterError("--cascade is for --faces");
  if (job.conspicuity && job.conspicuity->empty())
    throw ParameterError("--conspicuity must name a folder");
  if (words.crop) job.crop = parse_shape(*words.crop);
  detail::require_range("--fixations", job.fixations, 0, 1000);
  if (job.bits) detail::require_range("--bits", *job.bits, 8, 16);
  return job;
}

void add_model_options(CLI::App& parser, Words& words) {
  words.flags.add(parser, table_of(SaliencyParameters{}));
  parser.add_flag("--centre-prior,--center-prior", words.centre_prior,
                  "Weight the map toward the centre");
  parser.add_flag("--flicker", words.flicker, "Add a channel for change between frames");
  parser.add_flag("--faces", words.faces, "Add a channel for faces");
  parser.add_option("--cascade", words.job.cascade, "What finds those faces (the built-in model)")
      ->type_name("FILE");
  parser
      .add_option("--weights", words.weights,
                  "Such as colour=2,orientation=0; 1 is the model's own")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("LIST");
  CLI::Option* iterative =
      parser.add_flag("--iterative", words.iterative, "The iterative N(), which leaves few peaks");
  add_integer(parser, "--rounds", words.rounds, "Of --iterative (3)")->needs(iterative);
}

}  // namespace

Command add_saliency_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  SaliencyJob& job = words->job;
  CLI::App* parser = app.add_subcommand("saliency", "Tell where people will look");
  parser->footer(
      "Example:\n  bifovea saliency photo.jpg -o map.png --overlay path.png --fixations 5\n\n"
      "An OUT is a picture for one photo, a video or a folder for one video, and else a folder.");
  parser->add_option("INPUT", job.inputs, "Photos, folders of photos, videos, a camera, or -")
      ->required();
  parser->add_option("-o,--output", job.map, "The map, in grey")->type_name("OUT");
  parser->add_option("--overlay", job.overlay, "A heat map, with the scan path")->type_name("OUT");
  add_integer(*parser, "--fixations", job.fixations, "How many, at most")->capture_default_str();
  parser->add_option("--conspicuity", job.conspicuity, "A folder of maps for each channel")
      ->type_name("DIR");
  CLI::Option* crop =
      parser->add_option("--crop", words->crop, "Find the most salient crop of this shape")
          ->type_name("W:H");
  parser->add_option("--thumbnail", job.thumbnail, "That crop of the picture")
      ->type_name("OUT")
      ->needs(crop);
  add_model_options(*parser, *words);
  add_integer(*parser, "--bits", job.bits, "The significant bits of 16-bit inputs, such as 12");
  job.video.add_to(*parser);
  job.video.add_reconnecting_to(*parser);
  return {parser,
          [words](const CommonOptions& common) { return run_saliency(job_of(*words), common); }};
}

}  // namespace bifovea::cli
