// Outputs that have a picture for each picture read.
#pragma once

#include <map>

#include "host/cli/media_walk.hpp"
#include "host/video/frame_sink.hpp"

namespace bifovea::cli {

/// Throws a FileError unless the folder can be made and written in. It is not made here.
void require_usable_folder(const std::filesystem::path& folder);

/// Refuses, before any work is done, an output that would replace an input or another output.
class OutputNames {
 public:
  explicit OutputNames(const MediaInputs& inputs);

  [[nodiscard]] const MediaInputs& inputs() const { return inputs_; }
  void add_input(const std::filesystem::path& path);
  /// Also checks that it can be written.
  void add_file(const std::string& option, const std::filesystem::path& path);
  void claim(const std::string& owner, const std::filesystem::path& path);

 private:
  const MediaInputs& inputs_;
  std::vector<std::filesystem::path> files_;
  std::map<std::filesystem::path, std::string> owners_;
};

/// For one photo a .png, and for one video a video or a folder of frames. Otherwise a folder, with
/// STEM.png for each photo and a folder STEM for each video; inputs of one stem keep their endings.
class PictureOutput {
 public:
  PictureOutput(OutputNames& names, const std::string& option,
                const std::optional<std::string>& target);

  explicit operator bool() const { return !paths_.empty(); }

  void write(const MediaFrame& frame, const HostImage<Rgb>& picture);
  void write(const MediaFrame& frame, const HostImage<std::uint8_t>& picture);
  /// Puts the video that is being written in place.
  void end_video();

 private:
  void name_within(OutputNames& names, const std::string& option,
                   const std::filesystem::path& folder);
  /// If the frame goes to a PNG file, makes its folder and returns its path.
  std::optional<std::filesystem::path> png_for(const MediaFrame& frame);

  std::map<const MediaInput*, std::filesystem::path> paths_;
  std::unique_ptr<video::FrameSink> video_;
};

}  // namespace bifovea::cli
