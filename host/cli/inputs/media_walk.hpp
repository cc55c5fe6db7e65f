#pragma once

#include <functional>

#include <bifovea/platform/files.hpp>

#include "cli/common/late_device.hpp"
#include "cli/inputs/media_inputs.hpp"
#include "cli/inputs/video_flags.hpp"
#include "cli/inputs/video_log.hpp"

namespace bifovea::cli {

/// A photo, or one frame of a video.
struct MediaFrame {
  const MediaInput& input;
  const Picture& picture;  ///< Grey or colour, with no alpha.
  int bits;                ///< No sample needs more.
  std::optional<std::int64_t> number = {};
  FrameRate rate = {};
  /// For a visitor that passes pixels on, a TIFF's floats or signed integers in place of `picture`.
  const HostArray* numbers = nullptr;
};

struct MediaVisitor {
  /// Compiles, before the first analysis if there is one. An Error from this ends the walk.
  std::function<void(Queue&)> build;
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

struct MediaOptions {
  VideoFlags video;
  std::optional<int> bits;
};

/// Takes every picture in order, decoding ahead, until `interrupted` is set.
VideoLog walk_media(const MediaInputs& inputs, const MediaOptions& options, LateDevice& device,
                    const system::StopFlag& interrupted, const MediaVisitor& visitor);

}  // namespace bifovea::cli
