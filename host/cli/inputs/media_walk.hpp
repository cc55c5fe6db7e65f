#pragma once

#include <functional>

#include <bifovea/platform/files.hpp>

#include "cli/inputs/media_inputs.hpp"
#include "video/frame_source.hpp"

namespace bifovea::cli {

/// A photo, or one frame of a video.
struct MediaFrame {
  const MediaInput& input;
  const Picture& picture;  ///< Grey or colour, with no alpha.
  int bits;                ///< No sample needs more.
  std::optional<std::int64_t> number = {};
  video::FrameRate rate = {};
};

struct MediaVisitor {
  /// Precedes the first analysis, if there is one. An Error from this ends the walk.
  std::function<void()> start;
  /// An Error from this fails just that input. But a FileError is an output's, and ends the walk.
  std::function<void(const MediaFrame&)> analyse;
  /// Follows each analysis that worked. An Error from this ends the walk.
  std::function<void(const MediaFrame&)> record;
  /// Follows each video, complete or not. An Error from this ends the walk.
  std::function<void()> end_video;
  std::function<void(const std::string& name, const std::string& reason)> fail;
  /// The pixels are what the user wants back. So all 16 bits are used, and losing alpha gets a
  /// note.
  bool passes_pixels_on = false;
};

/// Takes every picture in order, decoding ahead, until `interrupted` is set. `bits` is --bits.
void walk_media(const MediaInputs& inputs, std::optional<int> bits,
                const system::StopFlag& interrupted, const MediaVisitor& visitor);

}  // namespace bifovea::cli
