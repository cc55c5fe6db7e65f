// Outputs that have a picture for each picture read.
#pragma once

#include <map>

#include <bifovea/array.hpp>

#include "cli/inputs/media_walk.hpp"
#include "cli/outputs/outputs.hpp"
#include "io/picture_writing.hpp"
#include "video/frame_sink.hpp"

namespace bifovea::cli {

/// Adds the photos, videos and folders.
void add_inputs(Outputs& outputs, const MediaInputs& inputs);
/// The same, and the cascade that will be read: that one, or else the built-in one.
void add_inputs(Outputs& outputs, const MediaInputs& inputs,
                const std::optional<std::string>& cascade);

/// For one photo a picture, and for one video a video or a folder of frames. Otherwise a folder,
/// with STEM.png for each photo and a folder STEM for each video; inputs of one stem keep their
/// endings.
class PictureOutput {
 public:
  /// `endings` are the formats that one photo may have. A folder gets the first.
  PictureOutput(Outputs& outputs, const MediaInputs& inputs, const std::string& option,
                const std::optional<std::string>& target,
                const std::vector<std::string>& endings = io::picture_endings);

  explicit operator bool() const { return file_ || !places_.empty(); }

  void write(const MediaFrame& frame, const HostImage<Rgb>& picture);
  void write(const MediaFrame& frame, const HostImage<std::uint8_t>& picture);
  /// Only .npy and TIFF hold every type. In a picture, numbers that do not fit are shown by their
  /// size.
  void write(const MediaFrame& frame, const HostArray& array);
  void end_video();

 private:
  struct InFolder {
    FileSeries* series;
    std::string stem;  ///< Of a photo.
  };

  void name_within(const MediaInputs& inputs, const std::string& option,
                   const std::filesystem::path& folder);
  void write_still(const MediaFrame& frame, std::string bytes);

  Outputs& outputs_;
  std::string ending_;  ///< Of its still pictures.
  bool is_video_ = false;
  bool has_noted_loss_ = false;
  std::optional<std::filesystem::path> file_;
  std::map<const MediaInput*, InFolder> places_;
  std::unique_ptr<video::FrameSink> video_;
};

}  // namespace bifovea::cli
