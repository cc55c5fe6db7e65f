// From the words of `bifovea faces` to a FacesJob.
#include <CLI/CLI.hpp>

#include "cli/common/numbers.hpp"
#include "cli/faces/job.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  FacesJob job;
  std::optional<std::string> min_size, max_size;
};

FacesJob job_of(const Words& words) {
  FacesJob job = words.job;
  if (words.min_size) job.parameters.min_size = parse_size("--min-size", *words.min_size);
  if (words.max_size) job.parameters.max_size = parse_size("--max-size", *words.max_size);
  job.parameters.validate();
  if (job.boxes && job.boxes->ends_with(".json"))
    throw ParameterError("--boxes writes CSV; for JSON, give --json");
  if (job.boxes == "-")
    throw ParameterError("--boxes must name a file; without it the faces are printed");
  if (job.bits) detail::require_range("--bits", *job.bits, 8, 16);
  return job;
}

}  // namespace

Command add_faces_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  FacesJob& job = words->job;
  CLI::App* parser = app.add_subcommand("faces", "Find faces, or whatever a cascade knows");
  parser->footer("Example:\n  bifovea faces photos/ --boxes faces.csv --overlay marked/");
  parser->add_option("INPUT", job.inputs, "Photos, folders of photos, videos, a camera, or -")
      ->required();
  parser
      ->add_option("--cascade", job.cascade,
                   "One of OpenCV's XML cascades, or a trained model (the built-in one)")
      ->type_name("FILE");
  parser->add_option("--scale", job.parameters.scale, "From each size of box to the next")
      ->capture_default_str();
  add_integer(*parser, "--neighbors", job.parameters.neighbors,
              "A face needs more windows than this; 0 lists every window")
      ->capture_default_str();
  parser->add_option("--min-size", words->min_size, "The smallest box: N or WxH")
      ->type_name("SIZE");
  parser->add_option("--max-size", words->max_size, "The largest box: N or WxH")->type_name("SIZE");
  parser->add_option("--boxes", job.boxes, "Each face's image, box, score and roll")
      ->type_name("CSV");
  parser
      ->add_option("--overlay", job.overlay,
                   "The boxes drawn: a .png for one photo, a video for one video, else a folder")
      ->type_name("OUT");
  add_integer(*parser, "--bits", job.bits, "The significant bits of 16-bit inputs, such as 12");
  return {parser,
          [words](const CommonOptions& common) { return run_faces(job_of(*words), common); }};
}

}  // namespace bifovea::cli
