// What ffmpeg/ gives the rest of the library. In a build without FFmpeg, without_ffmpeg.cpp has
// these functions say what is lacking.
#pragma once

#include "video/frame_sink.hpp"
#include "video/frame_source.hpp"
#include "video/source_names.hpp"

namespace bifovea::video {

inline constexpr const char* readable_without_ffmpeg =
    "Without them, Y4M, PNM streams, and pictures other than BMP and GIF can be read.";
inline constexpr const char* writable_without_ffmpeg =
    "Without them, a .y4m file or a folder of images can be written.";

struct FfmpegInput {
  std::string name;
  SourceKind kind;
  std::optional<io::Reader> piped = std::nullopt;
  std::string_view bytes = {};  ///< If not empty, the whole of a file that has been read.
};

/// It does nothing until the first next().
std::unique_ptr<FrameSource> open_with_ffmpeg(FfmpegInput input, const SourceOptions& options);

bool has_several_frames(const std::filesystem::path& file);

std::unique_ptr<FrameSink> create_with_ffmpeg(system::PendingFile& file, Size size, FrameRate rate);

/// The same GPU, opened so that VAAPI's surfaces reach it with no trip through the host; or the
/// device as it is, if its driver cannot do that.
Device sharing_decoded_frames(const Device& device);

}  // namespace bifovea::video
