// From a photo's file to its mask and its transparent picture.
#pragma once

#include <bifovea/faces.hpp>
#include <bifovea/scribbles.hpp>
#include <filesystem>

#include "cli/cutout/job.hpp"

namespace bifovea::cli {

struct HintedPhoto {
  HostImage<Rgb> photo;
  HostImage<std::uint8_t> alpha;
  std::optional<HostImage<Rgb>> on_backdrop = {};  ///< Of a photo with alpha.
  std::optional<Rect> box = {};
  std::optional<Scribbles> scribbles = {};

  [[nodiscard]] const HostImage<Rgb>& seen() const { return on_backdrop ? *on_backdrop : photo; }
  [[nodiscard]] HostHints hints() const;
};

HintedPhoto read_hinted_photo(const CutoutJob& job, const std::filesystem::path& path);

class PhotoCutter {
 public:
  PhotoCutter(const CutoutJob& job, Queue& queue);

  /// Builds what a photo of this size needs, unless the last had the same.
  void prepare(Size size);
  HostImage<std::uint8_t> mask_of(const HintedPhoto& input);
  Picture transparent(const HintedPhoto& input, const HostImage<std::uint8_t>& mask);

 private:
  HostArray softened(const HintedPhoto& input, const HostImage<std::uint8_t>& mask);

  const CutoutJob& job_;
  Queue& queue_;
  std::optional<FaceDetector> detector_;
  Size size_ = {};
  std::optional<Cutout> cutout_;
};

/// Advice, if the mask is empty or full.
std::optional<std::string> doubt_about(const CutoutJob& job, const HostImage<std::uint8_t>& mask);

}  // namespace bifovea::cli
