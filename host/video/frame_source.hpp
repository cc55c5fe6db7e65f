#pragma once

#include <bifovea/platform/files.hpp>
#include <bifovea/video.hpp>

#include "io/reader.hpp"
#include "video/raw_frame.hpp"

namespace bifovea::video {

struct SourceFacts {
  FrameRate rate = {};
  std::size_t count = 0;         ///< An estimate, and 0 if there is none.
  bool stretches_depth = false;  ///< Samples of 9 to 15 bits come out in 16.
  bool is_live = false;
};

inline constexpr const char* not_compressed = "the input is not compressed video";

struct DecoderChoice {
  std::string name = "software";
  std::string reason;

  [[nodiscard]] bool is_hardware() const { return name != "software"; }
};

/// Frames, one at a time. A damaged one is a FileError.
class FrameSource {
 public:
  FrameSource() = default;
  FrameSource(const FrameSource&) = delete;
  FrameSource& operator=(const FrameSource&) = delete;
  virtual ~FrameSource() = default;

  /// Nothing at the end.
  virtual std::optional<RawFrame> next() = 0;

  /// Once a frame has been read.
  [[nodiscard]] virtual SourceFacts facts() const { return {}; }
  /// Right after the first frame: has the decoder of the queue's device make the others, if it can.
  /// The queue must outlive the source and its frames.
  virtual DecoderChoice try_hardware(Queue& /*queue*/) { return {.reason = not_compressed}; }
};

struct SourceOptions {
  const system::StopFlag& stop;  ///< When it is set, next() throws system::Stopped.
  std::optional<double> timeout = {};
  int threads = 1;                   ///< That decoding may keep busy.
  bool insists_on_hardware = false;  ///< Even where software is faster.
};

/// Of what is not there at all, or is no video: trying again will not help.
class HopelessSource : public FileError {
 public:
  using FileError::FileError;
};

/// A folder, Y4M, PNM images one after another, a TIFF's or WebP's pages, or what FFmpeg reads.
std::unique_ptr<FrameSource> open_frames(const std::string& input, const SourceOptions& options);

std::unique_ptr<FrameSource> open_folder(const std::filesystem::path& folder,
                                         const SourceOptions& options);
std::unique_ptr<FrameSource> open_y4m(io::Reader reader);

/// For a URL or a camera. It opens the source again, after ever longer waits, whenever it fails or
/// a live one closes.
std::unique_ptr<FrameSource> open_reconnecting(const std::string& input,
                                               const SourceOptions& options,
                                               const VideoOptions& how);

}  // namespace bifovea::video
