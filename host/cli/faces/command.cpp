// From the words of `bifovea faces` to a FacesJob.
#include <CLI/CLI.hpp>

#include "cli/common/numbers.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/faces/job.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  FacesJob job;
  ParameterFlags flags;
};

FacesJob job_of(const Words& words) {
  FacesJob job = words.job;
  job.parameters = words.flags.given<FaceParameters>();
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
  words->flags.add(*parser, table_of(FaceParameters{}));
  parser->add_option("--boxes", job.boxes, "Each face's image, box, score and roll")
      ->type_name("CSV");
  parser
      ->add_option("--overlay", job.overlay,
                   "The boxes drawn: a picture for one photo, a video for one video, else a folder")
      ->type_name("OUT");
  add_integer(*parser, "--bits", job.bits, "The significant bits of 16-bit inputs, such as 12");
  job.video.add_to(*parser);
  job.video.add_reconnecting_to(*parser);
  return {parser,
          [words](const CommonOptions& common) { return run_faces(job_of(*words), common); }};
}

}  // namespace bifovea::cli
