#include "cli/stereo/method_options.hpp"

#include <bifovea/internal/text.hpp>

#include "cli/common/console.hpp"
#include "cli/common/numbers.hpp"

namespace bifovea::cli {
namespace {

using detail::concat;

constexpr const char* dense_group = "Options of --method bm and sgm";
constexpr const char* bm_group = "Options of --method bm";
constexpr const char* sgm_group = "Options of --method sgm";

void refuse_foreign_options(const std::string& method, const CLI::App& parser) {
  const std::map<std::string, std::string> takers{
      {dense_group, "bm and sgm"}, {rig_group, "bm and sgm"}, {bm_group, "bm"}, {sgm_group, "sgm"}};
  for (const CLI::Option* option : parser.get_options()) {
    const auto found = takers.find(option->get_group());
    if (option->count() == 0 || found == takers.end() || detail::contains(found->second, method))
      continue;
    throw ParameterError(
        concat(option->get_name(), " applies to --method ", found->second, ", not to ", method));
  }
}

template <class Parameters>
Parameters with_shared_options(Parameters parameters, const MethodWords& words) {
  parameters.min_disparity = words.min_disparity.value_or(parameters.min_disparity);
  parameters.uniqueness = words.uniqueness.value_or(parameters.uniqueness);
  parameters.left_right_check = words.left_right_check.value_or(parameters.left_right_check);
  parameters.speckle_size = words.speckle_size.value_or(parameters.speckle_size);
  if (!words.speckle_range) {
    if (parameters.speckle_size > 0 && parameters.speckle_range == 0) {
      note(
          "--speckle-range is 0, so only equal disparities form a patch; 1 or 2 suits most scenes");
    }
    return parameters;
  }
  if (parameters.speckle_size == 0) {
    if (!words.speckle_size) {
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
  BlockMatchParameters parameters = words.bm;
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
  return with_shared_options(parameters, words);
}

void add_dense_options(CLI::App& parser, MethodWords& words) {
  const BlockMatchParameters bm;
  const SemiGlobalParameters sgm;
  const auto defaults = [](auto of_bm, auto of_sgm) {
    return concat("bm ", of_bm, ", sgm ", of_sgm);
  };
  for (CLI::Option* option : {
           add_integer(parser, "--min-disparity", words.min_disparity,
                       "The least disparity searched; may be negative")
               ->default_str("0"),
           add_integer(parser, "--uniqueness", words.uniqueness,
                       "The percentage by which a match must beat the others; 0 is off")
               ->default_str(defaults(bm.uniqueness, sgm.uniqueness)),
           add_integer(parser, "--lr-check", words.left_right_check,
                       "Drop matches that the right view contradicts by more pixels; -1 is off")
               ->default_str(defaults(bm.left_right_check, sgm.left_right_check)),
           add_integer(parser, "--speckle-size", words.speckle_size,
                       "Drop patches of at most this many pixels; 0 is off")
               ->default_str(defaults(bm.speckle_size, sgm.speckle_size)),
           parser
               .add_option("--speckle-range", words.speckle_range,
                           "The largest step within a patch, in pixels; 1 or 2 suits most scenes")
               ->default_str(defaults(bm.speckle_range, 1.0 * sgm.speckle_range / disparity_scale)),
           parser.add_flag("--fill", words.fill,
                           "Give every pixel a value, from the background side"),
       }) {
    option->group(dense_group);
  }
}

void add_bm_options(CLI::App& parser, MethodWords& words) {
  for (CLI::Option* option : {
           add_integer(parser, "--texture", words.bm.texture,
                       "The least sum of prefilter responses in a valid block"),
           parser.add_option("--prefilter", words.prefilter, "How brightness is taken out")
               ->check(CLI::IsMember({"x-sobel", "normalized"})),
           add_integer(parser, "--prefilter-size", words.bm.prefilter_size,
                       "The normalized prefilter's window; odd"),
           add_integer(parser, "--prefilter-cap", words.bm.prefilter_cap,
                       "Prefilter responses are clipped to this, from 1 to 63"),
       }) {
    option->group(bm_group)->capture_default_str();
  }
}

void add_sgm_options(CLI::App& parser, SemiGlobalParameters& sgm) {
  for (CLI::Option* option : {
           add_integer(parser, "--paths", sgm.paths, "4 or 8; 4 is faster")->capture_default_str(),
           add_integer(parser, "--p1", sgm.p1, "What a step of one disparity costs")
               ->capture_default_str(),
           add_integer(parser, "--p2", sgm.p2, "What a larger step costs; more is smoother")
               ->capture_default_str(),
           parser.add_flag_callback(
               "--no-sub-pixel", [&sgm] { sgm.sub_pixel = false; }, "Give whole pixels"),
           parser.add_flag_callback(
               "--no-median", [&sgm] { sgm.median = false; }, "Leave out the 3x3 median"),
       }) {
    option->group(sgm_group);
  }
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
  add_dense_options(parser, words);
  add_bm_options(parser, words);
  add_sgm_options(parser, words.sgm);
}

StereoMethod method_of(const MethodWords& words, const CLI::App& parser) {
  refuse_foreign_options(words.name, parser);
  if (words.name == "bm") return bm_parameters(words, parser);
  if (words.name == "sgm") {
    if (words.block) throw ParameterError("--block applies to --method bm and tile, not to sgm");
    return with_shared_options(words.sgm, words);
  }
  TileMatchParameters parameters;
  if (words.block) parameters.tile = parse_size("--block", *words.block);
  return parameters;
}

}  // namespace bifovea::cli
