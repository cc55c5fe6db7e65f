#pragma once

#include <bifovea/depth_files.hpp>
#include <bifovea/stereo.hpp>
#include <filesystem>
#include <optional>
#include <variant>

#include "cli/inputs/video_flags.hpp"

namespace bifovea::cli {

using StereoMethod = std::variant<BlockMatchParameters, TileMatchParameters, SemiGlobalParameters>;

enum class Product {
  disparity,
  preview,
  depth,
  cloud,
  rectified_left,
  rectified_right,
  confidence
};

struct StereoOutput {
  Product product;
  std::string option;
  std::filesystem::path path;
  std::string ending;  ///< Of its file, or of its folder's files; empty for a video.
};

/// What `bifovea stereo` was asked to do.
struct StereoJob {
  std::filesystem::path left;
  std::filesystem::path right;
  bool is_stream = false;
  VideoFlags video;
  std::vector<StereoOutput> outputs;
  std::optional<int> bits;
  std::optional<int> disparities;  ///< It overrides the method's; if absent, the images decide.
  StereoMethod method;
  bool fill = false;
  float min_confidence = 0;
  std::vector<std::filesystem::path> calibration;
  CalibrationHints hints;
  std::optional<double> alpha;
  float max_depth = std::numeric_limits<float>::infinity();

  /// Null if it was not asked for.
  [[nodiscard]] const StereoOutput* output(Product product) const {
    const auto found = std::ranges::find(outputs, product, &StereoOutput::product);
    return found == outputs.end() ? nullptr : &*found;
  }
  [[nodiscard]] bool wants(Product product) const { return output(product) != nullptr; }
  [[nodiscard]] bool wants_png(Product product) const {
    return wants(product) && output(product)->ending == ".png";
  }
  [[nodiscard]] bool uses_all_bits() const {
    return std::holds_alternative<SemiGlobalParameters>(method);
  }
  [[nodiscard]] bool is_metric() const { return wants(Product::depth) || wants(Product::cloud); }
};

ExitStatus run_stereo_pair(const StereoJob& job, const CommonOptions& common);
ExitStatus run_stereo_stream(const StereoJob& job, const CommonOptions& common);

}  // namespace bifovea::cli
