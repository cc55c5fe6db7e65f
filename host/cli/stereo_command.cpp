// From the words of `bifovea stereo` to a StereoJob.
#include <CLI/CLI.hpp>

#include "host/cli/console.hpp"
#include "host/cli/numbers.hpp"
#include "host/cli/stereo_job.hpp"

namespace bifovea::cli {
namespace {

constexpr const char* dense_group = "Options of --method bm";

struct Words {
  std::string left, right, output;
  std::string method = "bm";
  std::string prefilter = "x-sobel";
  std::optional<std::string> preview, block;
  std::optional<int> bits, disparities;
  double speckle_range = 0;
  BlockMatchParameters dense;
};

BlockMatchParameters dense_parameters(const Words& words, const CLI::App& parser) {
  BlockMatchParameters parameters = words.dense;
  if (words.block) {
    const Size block = parse_size("--block", *words.block);
    if (block.width != block.height) {
      throw ParameterError("--block must be square for --method bm; WxH is for --method tile");
    }
    parameters.block = block.width;
  }
  if (words.prefilter == "normalized") {
    parameters.prefilter = Prefilter::normalized;
  } else if (parser.count("--prefilter-size") > 0) {
    throw ParameterError("--prefilter-size has no effect without --prefilter normalized");
  }
  if (parser.count("--speckle-range") > 0 && parser.count("--speckle-size") == 0) {
    throw ParameterError("--speckle-range has no effect without --speckle-size");
  }
  if (parser.count("--speckle-range") > 0 && parameters.speckle_size == 0) {
    note("--speckle-range has no effect while --speckle-size is 0");
  } else if (parser.count("--speckle-range") == 0 && parameters.speckle_size > 0) {
    note("--speckle-range is 0, so only equal disparities form a patch; 1 or 2 suits most scenes");
  }
  if (!(words.speckle_range >= 0)) throw ParameterError("--speckle-range must be 0 or more");
  const double widest = 2.0 * BlockMatchParameters::disparity_limit;
  parameters.speckle_range =
      static_cast<int>(std::min(words.speckle_range, widest) * disparity_scale);
  return parameters;
}

TileMatchParameters tile_parameters(const Words& words, const CLI::App& parser) {
  for (const CLI::Option* option : parser.get_options()) {
    if (option->get_group() == dense_group && option->count() > 0) {
      throw ParameterError(option->get_name() + " applies to --method bm, not to tile");
    }
  }
  TileMatchParameters parameters;
  if (words.block) parameters.tile = parse_size("--block", *words.block);
  return parameters;
}

StereoJob job_of(const Words& words, const CLI::App& parser) {
  StereoJob job{words.left,        words.right, words.output, words.preview, words.bits,
                words.disparities, {}};
  if (words.bits) detail::require_range("--bits", *words.bits, 8, 16);
  if (words.method == "tile") {
    job.method = tile_parameters(words, parser);
  } else {
    job.method = dense_parameters(words, parser);
  }
  return job;
}

void add_dense_options(CLI::App& parser, Words& words) {
  BlockMatchParameters& dense = words.dense;
  for (CLI::Option* option : {
           add_integer(parser, "--min-disparity", dense.min_disparity,
                       "The least disparity searched; may be negative"),
           add_integer(parser, "--texture", dense.texture,
                       "The least sum of prefilter responses in a valid block"),
           add_integer(parser, "--uniqueness", dense.uniqueness,
                       "The percentage by which a match must beat the others; 0 is off"),
           add_integer(parser, "--lr-check", dense.left_right_check,
                       "Drop matches that the right view contradicts by more pixels; -1 is off"),
           add_integer(parser, "--speckle-size", dense.speckle_size,
                       "Drop patches of at most this many pixels; 0 is off"),
           parser.add_option(
               "--speckle-range", words.speckle_range,
               "The largest step within a patch, in pixels; 1 or 2 suits most scenes"),
           parser.add_option("--prefilter", words.prefilter, "How brightness is taken out")
               ->check(CLI::IsMember({"x-sobel", "normalized"})),
           add_integer(parser, "--prefilter-size", dense.prefilter_size,
                       "The normalized prefilter's window; odd"),
           add_integer(parser, "--prefilter-cap", dense.prefilter_cap,
                       "Prefilter responses are clipped to this, from 1 to 63"),
       }) {
    option->group(dense_group)->capture_default_str();
  }
}

}  // namespace

Command add_stereo_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser = app.add_subcommand("stereo", "Find the disparities of a rectified pair");
  parser->footer(
      "Example:\n  bifovea stereo left.png right.png -o disparity.pfm --disparities 128 --block 11"
      " \\\n    --lr-check 1 --speckle-size 100 --speckle-range 2 --preview preview.png");
  parser->add_option("LEFT", words->left, "PNG, JPEG, PNM or NPY")->required()->type_name("FILE");
  parser->add_option("RIGHT", words->right, "Of the same size")->required()->type_name("FILE");
  parser
      ->add_option("-o,--output", words->output,
                   "Disparity in pixels: .pfm or .npy (+inf if invalid), .png (x256, 0 if invalid)")
      ->required()
      ->type_name("FILE");
  parser->add_option("--method", words->method, "bm: one for each pixel; tile: one for each block")
      ->check(CLI::IsMember({"bm", "tile"}))
      ->capture_default_str();
  add_integer(*parser, "--disparities", words->disparities,
              "How many to search (bm: up to 1024, a fifth of the width; tile: a quarter of it)");
  parser->add_option("--block", words->block, "bm: odd, 5 to 255 (21); tile: N or WxH (11)")
      ->type_name("SIZE");
  parser->add_option("--preview", words->preview, "A colour picture: near is red, far is blue")
      ->type_name("PNG");
  add_integer(*parser, "--bits", words->bits, "The significant bits of 16-bit inputs, such as 12");
  add_dense_options(*parser, *words);
  return {parser, [words, parser](const CommonOptions& common) {
            return run_stereo(job_of(*words, *parser), common);
          }};
}

}  // namespace bifovea::cli
