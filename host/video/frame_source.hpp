#pragma once

#include <bifovea/picture.hpp>
#include <bifovea/platform/files.hpp>
#include <memory>
#include <optional>
#include <string>

#include "io/reader.hpp"

namespace bifovea::video {

struct FrameRate {
  int frames = 25;
  int seconds = 1;
};

/// The rate in text such as "30000:1001", or the default.
FrameRate parse_rate(std::string_view text, char separator);

/// Frames, one at a time. A damaged one is a FileError.
class FrameSource {
 public:
  FrameSource() = default;
  FrameSource(const FrameSource&) = delete;
  FrameSource& operator=(const FrameSource&) = delete;
  virtual ~FrameSource() = default;

  /// Nothing at the end.
  virtual std::optional<Picture> next() = 0;

  /// These are known once a frame has been read. The count is an estimate, and 0 if there is none.
  [[nodiscard]] virtual FrameRate rate() const { return {}; }
  [[nodiscard]] virtual std::size_t count() const { return 0; }
  [[nodiscard]] virtual bool stretches_depth() const { return false; }
  /// The file of the last frame, if each has its own.
  [[nodiscard]] virtual std::string last_file() const { return {}; }
};

/// A folder of images, a Y4M or PNM stream, "-" for standard input, or whatever ffmpeg reads.
/// `stop` must outlive the source; when it is set, next() throws system::Stopped.
std::unique_ptr<FrameSource> open_frames(const std::string& input, system::StopFlag& stop);

/// A file that is named like an image counts even if it is none, since it is then a damaged one.
bool names_image(const std::filesystem::path& path);

struct PassedOver {
  std::filesystem::path path;
  std::string reason;
  bool is_picture = false;
};

struct FolderListing {
  std::vector<std::filesystem::path> images;  ///< In natural order.
  std::vector<PassedOver> passed_over;
};

/// Throws a FileError if it cannot be read.
FolderListing list_folder(const std::filesystem::path& folder);

/// The images alone. Having none is a FileError.
std::vector<std::filesystem::path> list_images(const std::filesystem::path& folder);

/// Whether ffmpeg would take the name, such as "100%done.bmp", for that of a sequence of pictures.
bool is_pattern_to_ffmpeg(const std::filesystem::path& path);

std::unique_ptr<FrameSource> open_folder(const std::filesystem::path& folder,
                                         const system::StopFlag& stop);
std::unique_ptr<FrameSource> open_y4m(io::Reader reader);

/// `words` name the input to ffmpeg. `piped` is fed to ffmpeg's standard input; destroying the
/// source then sets `stop`. A live input goes on past a damaged frame.
struct FfmpegInput {
  std::string name;
  std::vector<std::string> words;
  bool live = false;
  std::optional<io::Reader> piped = std::nullopt;
};
std::unique_ptr<FrameSource> open_with_ffmpeg(FfmpegInput input, system::StopFlag& stop);

}  // namespace bifovea::video
