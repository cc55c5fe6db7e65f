#include "host/video/frame_sink.hpp"

#include <iomanip>
#include <utility>

#include "host/io/formats.hpp"
#include "host/video/ffmpeg.hpp"
#include "runtime/text.hpp"

namespace bifovea::video {
namespace {

namespace fs = std::filesystem;
using detail::concat;

class FolderSink final : public FrameSink {
 public:
  explicit FolderSink(const fs::path& path) : folder_(path) {}
  void write(std::int64_t number, const HostImage<Rgb>& frame) override {
    folder_.write(number, io::encode_png(frame));
  }
  void finish() override {}

 private:
  PngFolder folder_;
};

/// BT.601 at full resolution, so that thin lines keep their colour.
class Y4mSink final : public FrameSink {
 public:
  Y4mSink(const fs::path& path, Size size, FrameRate rate)
      : file_(path, concat("YUV4MPEG2 W", size.width, " H", size.height, " F", rate.frames, ':',
                           rate.seconds, " Ip A1:1 C444\n")) {}

  void write(std::int64_t /*number*/, const HostImage<Rgb>& frame) override {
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
  void finish() override { file_.commit(); }

 private:
  system::PendingFile file_;
};

class FfmpegSink final : public FrameSink {
 public:
  FfmpegSink(const fs::path& path, Size size, FrameRate rate)
      : job_("cannot write " + path.string()),
        file_(path),
        ffmpeg_(encoding_words(file_.temporary(), size, rate), job_,
                "Without it, a .y4m file or a folder of images can be written.", nullptr) {}

  void write(std::int64_t /*number*/, const HostImage<Rgb>& frame) override {
    if (std::exchange(has_frame_, true) && is_pattern_to_ffmpeg(file_.temporary())) {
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
    file_.commit();
  }

 private:
  [[noreturn]] void fail() const {
    std::string reason = ffmpeg_.complaint();
    const std::string hidden = "file:" + file_.temporary().string();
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
  system::PendingFile file_;
  Ffmpeg ffmpeg_;
  bool has_frame_ = false;
};

}  // namespace

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw FileError("cannot make the folder " + folder.string() + ": " + error.message());
}

PngFolder::PngFolder(fs::path folder) : folder_(std::move(folder)) {
  make_folder(folder_);
}

std::string PngFolder::name_of(std::int64_t number) {
  return concat(std::setw(6), std::setfill('0'), number, ".png");
}

void PngFolder::write(std::int64_t number, const std::string& png) const {
  system::PendingFile(folder_ / name_of(number), png,
                      system::Durability::survives_a_crash_of_the_process)
      .commit();
}

bool names_folder(const fs::path& path) {
  std::error_code ignored;
  return !path.has_extension() || fs::is_directory(path, ignored);
}

std::unique_ptr<FrameSink> create_frames(const fs::path& path, Size size, FrameRate rate) {
  if (names_folder(path)) return std::make_unique<FolderSink>(path);
  if (detail::lower_case(path.extension().string()) == ".y4m")
    return std::make_unique<Y4mSink>(path, size, rate);
  return std::make_unique<FfmpegSink>(path, size, rate);
}

}  // namespace bifovea::video
