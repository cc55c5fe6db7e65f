#include <bifovea/platform/files.hpp>

#include "io/formats.hpp"
#include "video/ffmpeg.hpp"

namespace bifovea::video {
namespace {

/// Every decoded frame once, as PAM, in whichever of our four pixel types loses least.
std::vector<std::string> decoding_words(const FfmpegInput& input) {
  std::vector<std::string> words = input.words;
  if (!input.live) words.insert(words.begin(), "-xerror");
  words.insert(words.end(),
               {"-map", "0:v:0", "-vsync", "passthrough", "-vf",
                "showinfo=checksum=0,format=gray|rgb24|gray16be|rgb48be", "-c:v", "pam", "-threads",
                "1", "-f", "image2pipe", "-flush_packets", "1", "pipe:1"});
  return words;
}

class FfmpegSource final : public FrameSource {
 public:
  FfmpegSource(FfmpegInput input, system::StopFlag& stop)
      : input_(std::move(input)),
        stop_(stop),
        ffmpeg_(decoding_words(input_), "cannot read " + input_.name,
                "Without it, a folder of images, Y4M and PNM streams can be read.", &stop),
        frames_(ffmpeg_.child().output()) {
    if (input_.piped) feeder_ = std::thread([this] { feed(); });
  }

  ~FfmpegSource() override {
    if (!feeder_.joinable()) return;
    stop_ = true;
    ffmpeg_.child().kill();
    feeder_.join();
  }

  std::optional<Picture> next() override {
    if (frames_.peek(1).empty()) {
      const bool succeeded = ffmpeg_.finish();
      const FfmpegLog log = ffmpeg_.log();
      if (succeeded && (input_.live || !(log.truncated || log.damaged_frame))) return std::nullopt;
      const bool may_need_seeking = input_.piped && log.frames == 0 && log.truncated;
      fail(ffmpeg_.complaint() +
           (may_need_seeking ? " (most mp4 files cannot be piped; give the file's name)" : ""));
    }
    Picture picture = io::decode_picture(frames_);
    // ffmpeg would quietly scale every frame to the size of the first.
    const auto decoded = ffmpeg_.take_frame_size();
    if (decoded && *decoded != picture.size) {
      fail(detail::concat("the size changes from ", picture.size, " to ", *decoded));
    }
    const FfmpegLog log = ffmpeg_.log();
    if (log.is_text) fail("it is text, not a video");
    if (!input_.live && log.damaged_frame && taken_ >= *log.damaged_frame) {
      fail("this frame or one just after it is damaged; " + ffmpeg_.complaint());
    }
    ++taken_;
    return picture;
  }

  [[nodiscard]] FrameRate rate() const override { return ffmpeg_.log().rate(); }
  [[nodiscard]] std::size_t count() const override {
    return static_cast<std::size_t>(ffmpeg_.log().seconds * rate().frames / rate().seconds);
  }
  [[nodiscard]] bool stretches_depth() const override { return !ffmpeg_.log().has_16_bit_pixels; }

 private:
  [[noreturn]] void fail(const std::string& reason) const {
    throw FileError("cannot read " + input_.name + ": " + reason);
  }

  void feed() {
    try {
      for (auto bytes = input_.piped->take_some();
           !bytes.empty() && ffmpeg_.child().write(bytes);) {
        bytes = input_.piped->take_some();
      }
    } catch (const std::exception&) {
      // ffmpeg sees the stream end, and says if that cuts a frame short.
    }
    ffmpeg_.child().close_input();
  }

  FfmpegInput input_;
  system::StopFlag& stop_;
  Ffmpeg ffmpeg_;
  io::Reader frames_;
  std::int64_t taken_ = 0;
  std::thread feeder_;
};

}  // namespace

std::unique_ptr<FrameSource> open_with_ffmpeg(FfmpegInput input, system::StopFlag& stop) {
  return std::make_unique<FfmpegSource>(std::move(input), stop);
}

}  // namespace bifovea::video
