#include <CLI/CLI.hpp>
#include <bifovea/volumes.hpp>

#include "cli/common/parameter_flags.hpp"
#include "cli/common/values.hpp"
#include "cli/label/job.hpp"
#include "io/volume_file.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  LabelJob job;
  std::optional<std::string> threshold;
  ParameterFlags flags;
};

Value level_from(const std::string& text) {
  Parameter level = find_operation("threshold").parameters.at(0);
  return level.known_as("--threshold").checked(parse_value(level, "--threshold", text));
}

ExitStatus run(const Words& words, bool has_connectivity, const CommonOptions& common) {
  LabelJob job = words.job;
  job.parameters = words.flags.given<LabelParameters>();
  int& connectivity = job.parameters.connectivity;
  const bool names_volume = connectivity == 6 || connectivity == 18 || connectivity == 26;
  if (!names_volume) job.parameters.validate();
  if (!job.output && !job.stats)
    throw ParameterError("give -o for the labels, --stats for their measurements, or both");
  if (words.threshold) job.level = level_from(*words.threshold);
  if (has_connectivity ? !names_volume : !io::holds_volume(job.mask))
    return label_picture(job, common);
  if (!has_connectivity) connectivity = VolumeLabelParameters{}.connectivity;
  return label_volume(job, common);
}

}  // namespace

Command add_label_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser =
      app.add_subcommand("label", "Number and measure the connected parts of a mask");
  parser->footer(
      "Example:\n  bifovea label mask.png -o labels.npy --stats parts.csv --min-area 20");
  parser
      ->add_option("MASK", words->job.mask,
                   "A picture or a volume. All but black is set, unless --threshold is given")
      ->required()
      ->type_name("FILE");
  parser
      ->add_option("-o,--output", words->job.output,
                   ".npy or .tif of int32 labels, or a coloured picture")
      ->type_name("FILE");
  parser->add_option("--stats", words->job.stats, "Each label's box, area and centre")
      ->type_name("CSV");
  parser->add_option("--threshold", words->threshold, "Set the pixels whose grey is above this")
      ->type_name("LEVEL|otsu");
  words->flags.add(*parser, table_of(LabelParameters{}));
  CLI::Option* connectivity = parser->get_option("--connectivity");
  connectivity->description(
      "How many neighbours a pixel has (4 or 8), or a voxel (6, 18 or by default 26)");
  return {parser, [words, connectivity](const CommonOptions& common) {
            return run(*words, connectivity->count() > 0, common);
          }};
}

}  // namespace bifovea::cli
