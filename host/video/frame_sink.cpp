#include "video/frame_sink.hpp"

#include <utility>

#include "io/file_kinds.hpp"
#include "video/ffmpeg.hpp"

namespace bifovea::video {
namespace {

namespace fs = std::filesystem;
using detail::concat;

/// BT.601 at full resolution, so that thin lines keep their colour.
class Y4mSink final : public FrameSink {
 public:
  Y4mSink(system::PendingFile& file, Size size, FrameRate rate) : file_(file) {
    file_.append(concat("YUV4MPEG2 W", size.width, " H", size.height, " F", rate.frames, ':',
                        rate.seconds, " Ip A1:1 C444\n"));
  }

  void write(const HostImage<Rgb>& frame) override {
    const std::size_t plane = frame.size().area();
    std::string planes(3 * plane, '\0');
    for (std::size_t i = 0; i < plane; ++i) {
      const auto [red, green, blue] = frame.pixels()[i];
      planes[i] = static_cast<char>(((66 * red + 129 * green + 25 * blue + 128) >> 8) + 16);
      planes[plane + i] =
          static_cast<char>(((112 * blue - 38 * red - 74 * green + 128) >> 8) + 128);
      planes[2 * plane + i] =
          static_cast<char>(((112 * red - 94 * green - 18 * blue + 128) >> 8) + 128);
    }
    file_.append("FRAME\n");
    file_.append(planes);
  }
  void finish() override {}

 private:
  system::PendingFile& file_;
};

class FfmpegSink final : public FrameSink {
 public:
  FfmpegSink(system::PendingFile& file, Size size, FrameRate rate)
      : job_("cannot write " + file.name().string()),
        file_(file),
        seekable_(seekable_stand_in(file)),
        ffmpeg_(encoding_words(encoded(), size, rate), job_,
                "Without it, a .y4m file or a folder of images can be written.", nullptr) {}

  void write(const HostImage<Rgb>& frame) override {
    if (std::exchange(has_frame_, true) && is_pattern_to_ffmpeg(encoded())) {
      throw FileError(job_ + ": a still picture holds only one frame");
    }
    const std::string_view bytes(reinterpret_cast<const char*>(frame.pixels().data()),
                                 frame.size().area() * sizeof(Rgb));
    if (ffmpeg_.child().write(bytes)) return;
    ffmpeg_.finish();
    fail();
  }

  void finish() override {
    ffmpeg_.child().close_input();
    // Some versions end with status 0 although the disk was too full for the last bytes.
    if (!ffmpeg_.finish() || !ffmpeg_.log().errors.empty()) fail();
    if (!seekable_) return;
    for (io::Reader whole(encoded()); !whole.peek(1).empty();) file_.append(whole.take_some());
  }

 private:
  /// Most containers are finished by going back to their start, which a pipe does not allow.
  static std::unique_ptr<system::PendingFile> seekable_stand_in(const system::PendingFile& file) {
    if (!file.temporary().empty()) return nullptr;
    return std::make_unique<system::PendingFile>(fs::temp_directory_path() /
                                                 (".bifovea" + file.name().extension().string()));
  }

  [[nodiscard]] const fs::path& encoded() const {
    return (seekable_ ? *seekable_ : file_).temporary();
  }

  [[noreturn]] void fail() const {
    std::string reason = ffmpeg_.complaint();
    const std::string hidden = "file:" + encoded().string();
    for (auto at = reason.find(hidden); at != std::string::npos; at = reason.find(hidden)) {
      reason.replace(at, hidden.size(), "the file");
    }
    throw FileError(job_ + ": " + reason);
  }

  /// Players want 4:2:0, and that wants even sides.
  static std::vector<std::string> encoding_words(const fs::path& file, Size size, FrameRate rate) {
    std::vector<std::string> words{"-f",
                                   "rawvideo",
                                   "-pixel_format",
                                   "rgb24",
                                   "-video_size",
                                   concat(size),
                                   "-framerate",
                                   concat(rate.frames, '/', rate.seconds),
                                   "-i",
                                   "pipe:0",
                                   "-vf",
                                   "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p",
                                   "-qscale:v",
                                   "3",
                                   "-y",
                                   "file:" + file.string()};
    if (is_pattern_to_ffmpeg(file)) words.insert(words.end() - 1, {"-update", "1"});
    return words;
  }

  std::string job_;
  system::PendingFile& file_;
  std::unique_ptr<system::PendingFile> seekable_;
  Ffmpeg ffmpeg_;
  bool has_frame_ = false;
};

}  // namespace

std::unique_ptr<FrameSink> create_video(system::PendingFile& file, Size size, FrameRate rate) {
  const std::string ending = io::ending_of(file.name());
  if (ending.empty() || ending == ".y4m") return std::make_unique<Y4mSink>(file, size, rate);
  return std::make_unique<FfmpegSink>(file, size, rate);
}

}  // namespace bifovea::video
