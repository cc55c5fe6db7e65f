// From the words of `bifovea stereo` to a StereoJob.
#include <CLI/CLI.hpp>

#include "cli/common/numbers.hpp"
#include "cli/stereo/method_options.hpp"
#include "cli/stereo/search.hpp"
#include "cli/stereo/targets.hpp"

namespace bifovea::cli {
namespace {

struct Words {
  std::string left, right;
  std::map<Product, std::optional<std::string>> outputs;
  std::optional<int> bits, disparities;
  MethodWords method;
  std::vector<std::string> calibration;
  std::optional<std::string> unit, cameras;
  std::optional<double> alpha;
  std::optional<float> max_depth;
  float min_confidence = 0;
  bool fisheye = false;
  FolderFormats formats;
  VideoFlags video;
};

double metres_in(const std::string& unit) {
  const std::map<std::string, double> named{{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}};
  if (named.contains(unit)) return named.at(unit);
  double metres = 0;
  const char* end = unit.data() + unit.size();
  if (std::from_chars(unit.data(), end, metres).ptr == end && metres > 0) return metres;
  throw ParameterError(detail::concat(
      "--calib-unit must be m, cm, mm, in or a length in metres, not \"", unit, '"'));
}

void add_rig_to(StereoJob& job, const Words& words, const CLI::App& parser) {
  for (const CLI::Option* option : parser.get_options()) {
    if (option->get_group() == rig_group && option->count() > 0 && words.calibration.empty()) {
      throw ParameterError(option->get_name() + " needs --calib");
    }
  }
  job.calibration.assign(words.calibration.begin(), words.calibration.end());
  if (words.unit) job.hints.metres_per_unit = metres_in(*words.unit);
  if (words.cameras) {
    const auto numbers = parse_integers(*words.cameras, 2);
    if (!numbers)
      throw ParameterError("--calib-cameras must be like 2,3, not \"" + *words.cameras + '"');
    job.hints.cameras = {(*numbers)[0], (*numbers)[1]};
  }
  job.hints.fisheye = words.fisheye;
  job.alpha = words.alpha;
  if (words.alpha && !(*words.alpha >= 0 && *words.alpha <= 1)) {
    throw ParameterError("--alpha must be from 0 to 1");
  }
  if (!words.max_depth) return;
  if (!job.is_metric())
    throw ParameterError("--max-depth has no effect without --depth or --cloud");
  if (!(*words.max_depth > 0)) throw ParameterError("--max-depth must be more than 0");
  job.max_depth = *words.max_depth;
}

StereoJob job_of(const Words& words, const CLI::App& parser) {
  constexpr std::array options{"-o",          "--preview",        "--depth",
                               "--cloud",     "--rectified-left", "--rectified-right",
                               "--confidence"};
  StereoJob job;
  job.left = words.left;
  job.right = words.right;
  job.bits = words.bits;
  job.video = words.video;
  job.disparities = words.disparities;
  for (const auto& [product, path] : words.outputs) {
    if (path) job.outputs.push_back({product, options[static_cast<int>(product)], *path, ""});
  }
  if (job.outputs.empty()) {
    throw ParameterError("--output is required, or another output such as --preview or --depth");
  }
  if (words.bits) detail::require_range("--bits", *words.bits, 8, 16);
  job.method = method_of(words.method, parser);
  job.fill = words.method.fill;
  job.min_confidence = words.min_confidence;
  if (!(job.min_confidence >= 0 && job.min_confidence <= 1))
    throw ParameterError("--min-confidence must be from 0 to 1");
  add_rig_to(job, words, parser);
  settle_targets(job, words.formats);
  check_search(job);
  return job;
}

void add_rig_options(CLI::App& parser, Words& words) {
  const auto add_output = [&](const char* name, Product product, const char* help) {
    return parser.add_option(name, words.outputs[product], help)->type_name("FILE");
  };
  for (CLI::Option* option : {
           parser
               .add_option("--calib", words.calibration,
                           "OpenCV's, ROS's, Kalibr's, KITTI's or Middlebury's calibration; "
                           "repeat it for each file")
               ->expected(1)
               ->allow_extra_args(false)
               ->take_all()
               ->type_name("FILE"),
           parser
               .add_option("--calib-unit", words.unit,
                           "The calibration's unit of length: m, cm, mm, in, or its size in metres")
               ->type_name("UNIT"),
           parser
               .add_option(
                   "--calib-cameras", words.cameras,
                   "The left and the right camera's numbers in a file of KITTI's or Kalibr's")
               ->type_name("L,R"),
           parser.add_flag("--fisheye", words.fisheye, "The calibration is from cv::fisheye"),
           parser.add_option("--alpha", words.alpha,
                             "Rectify anew from R and T: 0 leaves no pixel empty, 1 loses none"),
           add_output("--depth", Product::depth,
                      ".pfm or .npy (metres, +inf if unknown), .png (millimetres, 0 if unknown)"),
           add_output("--cloud", Product::cloud, "Coloured points in metres, as binary .ply"),
           parser.add_option("--max-depth", words.max_depth,
                             "Drop depths of more metres than this"),
           add_output("--rectified-left", Product::rectified_left, "The left image, as .png"),
           add_output("--rectified-right", Product::rectified_right, "The right image, as .png"),
       }) {
    option->group(rig_group);
  }
}

void add_confidence_options(CLI::App& parser, Words& words) {
  const std::string dense = options_of("--method", {"bm", "sgm"});
  parser
      .add_option("--confidence", words.outputs[Product::confidence],
                  "The chance that each disparity is right, from 0 to 1: .pfm or .npy")
      ->type_name("FILE")
      ->group(dense);
  parser
      .add_option("--min-confidence", words.min_confidence,
                  "Drop what has less from the disparities, depths and clouds")
      ->group(dense);
}

void add_stream_options(CLI::App& parser, FolderFormats& formats) {
  for (CLI::Option* option : {
           parser.add_option("--format", formats.disparity,
                             "Of the files in the folders of -o and --depth (pfm)"),
           parser.add_option("--depth-format", formats.depth, "Of those of --depth alone"),
       }) {
    option->check(CLI::IsMember({"pfm", "npy", "png"}))
        ->group("For two folders or videos, whose outputs are folders (pictures may be videos)");
  }
}

}  // namespace

Command add_stereo_command(CLI::App& app) {
  auto words = std::make_shared<Words>();
  CLI::App* parser = app.add_subcommand("stereo", "Find disparity and depth from two cameras");
  parser->footer(
      "Example:\n  bifovea stereo left.png right.png -o disparity.pfm --disparities 128 --block 11"
      " \\\n    --lr-check 1 --speckle-size 100 --speckle-range 2 --preview preview.png\n"
      "  bifovea stereo left.mp4 right.mp4 --method sgm --calib left.yaml --calib right.yaml \\\n"
      "    --depth depth/ --format png --preview preview.mp4");
  parser->add_option("LEFT", words->left, "A picture, a folder of pictures, or a video")
      ->required()
      ->type_name("FILE");
  parser->add_option("RIGHT", words->right, "Of the same size; both rectified, unless with --calib")
      ->required()
      ->type_name("FILE");
  parser
      ->add_option("-o,--output", words->outputs[Product::disparity],
                   "Disparity in pixels: .pfm or .npy (+inf if invalid), .png (x256, 0 if invalid)")
      ->type_name("FILE");
  parser
      ->add_option("--preview", words->outputs[Product::preview],
                   "A colour picture: near is red, far is blue")
      ->type_name("PICTURE");
  add_integer(*parser, "--disparities", words->disparities,
              "How many to search (a fifth of the width, up to 1024 for bm and 512 for sgm; "
              "tile: a quarter)");
  add_integer(*parser, "--bits", words->bits, "The significant bits of 16-bit inputs, such as 12");
  add_method_options(*parser, words->method);
  add_confidence_options(*parser, *words);
  add_rig_options(*parser, *words);
  add_stream_options(*parser, words->formats);
  words->video.add_to(*parser);
  return {parser, [words, parser](const CommonOptions& common) {
            const StereoJob job = job_of(*words, *parser);
            return job.is_stream ? run_stereo_stream(job, common) : run_stereo_pair(job, common);
          }};
}

}  // namespace bifovea::cli
