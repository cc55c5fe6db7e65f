#include <CLI/CLI.hpp>

#include "cli/common/numbers.hpp"
#include "cli/common/parameter_flags.hpp"
#include "cli/cutout/hints.hpp"
#include "cli/cutout/job.hpp"
#include "cli/inputs/folder_inputs.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  CutoutJob job;
  ParameterFlags flags;
};

ExitStatus run(const Words& words, const CommonOptions& common) {
  CutoutJob job = words.job;
  job.parameters = words.flags.given<CutoutParameters>();
  job.parameters.validate();
  if (job.bits) detail::require_range("--bits", *job.bits, 8, 16);
  if (job.soft_radius) detail::require_range("--soft-radius", *job.soft_radius, 1, 4096);
  if (!job.box && !job.scribbles && !job.is_automatic)
    throw ParameterError(
        "say where the object is, with --box, --scribbles or both, or give --auto");
  if (!job.mask && !job.rgba) throw ParameterError("name an output, with -o, --rgba or both");
  if (job.box) parse_box(*job.box);
  return names_input_folder(job.photo) ? cut_out_folder(job, common) : cut_out_photo(job, common);
}

}  // namespace

Command add_cutout_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CutoutJob& job = words->job;
  CLI::App* parser = app.add_subcommand(
      "cutout", "Cut an object out of a photo, from a box or scribbles, or by itself");
  parser->footer(
      "Example:\n  bifovea cutout flower.jpg --box 137,63,331,339 -o mask.png --rgba flower.png");
  parser
      ->add_option("IMAGE", job.photo,
                   "The photo, or a folder of them; each output is then a folder")
      ->required()
      ->type_name("FILE");
  parser->add_option("-o,--output", job.mask, "The mask: 255 on the object, else 0")
      ->type_name("PICTURE");
  CLI::Option* rgba =
      parser->add_option("--rgba", job.rgba, "The photo, transparent but for the object")
          ->type_name("PICTURE");
  CLI::Option* box =
      parser->add_option("--box", job.box, "A box round the object")->type_name("X,Y,W,H");
  CLI::Option* scribbles = parser
                               ->add_option("--scribbles", job.scribbles,
                                            "Strokes on black, white, transparency or the photo")
                               ->type_name("PICTURE");
  parser->add_flag("--auto", job.is_automatic, "Find the main subject, by saliency and faces")
      ->excludes(box)
      ->excludes(scribbles);
  CLI::Option* soft =
      parser->add_flag("--soft", job.is_soft, "Give --rgba a soft outline, for hair and fur")
          ->needs(rgba);
  add_integer(*parser, "--soft-radius", job.soft_radius,
              "How far from the outline it may be soft (a hundredth of the photo)")
      ->needs(soft);
  const ScribbleColours usual;
  parser
      ->add_option("--object-colour,--object-color", job.object_colour,
                   "Of strokes on the object (" + colour_text(usual.object) + ")")
      ->type_name("R,G,B")
      ->needs(scribbles);
  parser
      ->add_option("--background-colour,--background-color", job.background_colour,
                   "Of strokes on the background (" + colour_text(usual.background) + ")")
      ->type_name("R,G,B")
      ->needs(scribbles);
  words->flags.add(*parser, table_of(CutoutParameters{}));
  add_integer(*parser, "--bits", job.bits, "How many bits of a 16-bit photo are used");
  return {parser, [words](const CommonOptions& common) { return run(*words, common); }};
}

}  // namespace bifovea::cli
