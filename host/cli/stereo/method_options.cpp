#include "cli/stereo/method_options.hpp"

#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

template <class Parameters>
Parameters with_speckle_range(Parameters parameters, const MethodWords& words,
                              const CLI::App& parser) {
  if (!words.speckle_range) {
    if (parameters.speckle_size > 0 && parameters.speckle_range == 0) {
      note(
          "--speckle-range is 0, so only equal disparities form a patch; 1 or 2 suits most scenes");
    }
    return parameters;
  }
  if (parameters.speckle_size == 0) {
    if (parser.count("--speckle-size") == 0) {
      throw ParameterError("--speckle-range has no effect without --speckle-size");
    }
    note("--speckle-range has no effect while --speckle-size is 0");
  }
  if (!(*words.speckle_range >= 0)) throw ParameterError("--speckle-range must be 0 or more");
  const double widest = 2.0 * BlockMatchParameters::disparity_limit;
  parameters.speckle_range =
      static_cast<int>(std::min(*words.speckle_range, widest) * disparity_scale);
  return parameters;
}

BlockMatchParameters bm_parameters(const MethodWords& words, const CLI::App& parser) {
  auto parameters = words.flags.given<BlockMatchParameters>();
  if (words.block) {
    const Size block = parse_size("--block", *words.block);
    if (block.width != block.height) {
      throw ParameterError("--block must be square for --method bm; WxH is for --method tile");
    }
    parameters.block = block.width;
  }
  if (parameters.prefilter != Prefilter::normalized && parser.count("--prefilter-size") > 0) {
    throw ParameterError("--prefilter-size has no effect without --prefilter normalized");
  }
  return with_speckle_range(parameters, words, parser);
}

}  // namespace

void add_method_options(CLI::App& parser, MethodWords& words) {
  parser
      .add_option(
          "--method", words.name,
          "bm: blocks, fast; sgm: semi-global, more accurate; tile: one value for each block")
      ->check(CLI::IsMember({"bm", "sgm", "tile"}))
      ->capture_default_str();
  parser.add_option("--block", words.block, "bm: odd, 5 to 255 (21); tile: N or WxH (11)")
      ->type_name("SIZE");
  words.flags.add(
      parser, "--method",
      {{"bm", table_of(BlockMatchParameters{})}, {"sgm", table_of(SemiGlobalParameters{})}});
  const std::string dense = options_of("--method", {"bm", "sgm"});
  parser
      .add_option("--speckle-range", words.speckle_range,
                  "The largest step within a patch, in pixels; 1 or 2 suits most scenes")
      ->default_str(concat("bm ", BlockMatchParameters{}.speckle_range / disparity_scale, ", sgm ",
                           SemiGlobalParameters{}.speckle_range / disparity_scale))
      ->group(dense);
  parser.add_flag("--fill", words.fill, "Give every pixel a value, along the picture's edges")
      ->group(dense);
}

StereoMethod method_of(const MethodWords& words, const CLI::App& parser) {
  refuse_foreign_options(parser, "--method", words.name);
  if (words.name == "bm") return bm_parameters(words, parser);
  if (words.name == "sgm") {
    if (words.block) throw ParameterError("--block applies to --method bm and tile, not to sgm");
    return with_speckle_range(words.flags.given<SemiGlobalParameters>(), words, parser);
  }
  for (const CLI::Option* option : parser.get_options()) {
    if (option->count() > 0 && option->get_group() == rig_group)
      throw ParameterError(option->get_name() + " applies to --method bm and sgm, not to tile");
  }
  TileMatchParameters parameters;
  if (words.block) parameters.tile = parse_size("--block", *words.block);
  return parameters;
}

}  // namespace bifovea::cli
