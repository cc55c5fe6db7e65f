#include "video/frame_sink.hpp"

#include "io/file_kinds.hpp"
#include "io/picture_frames.hpp"
#include "video/with_ffmpeg.hpp"

namespace bifovea::video {
namespace {

/// BT.601 at full resolution, so that thin lines keep their colour.
class Y4mSink final : public FrameSink {
 public:
  Y4mSink(system::PendingFile& file, Size size, FrameRate rate) : FrameSink(size), file_(file) {
    file_.append(detail::concat("YUV4MPEG2 W", size.width, " H", size.height, " F", rate.frames,
                                ':', rate.seconds, " Ip A1:1 C444 XCOLORRANGE=LIMITED\n"));
  }

  void finish() override {}

 private:
  void encode(HostView<const Rgb> frame) override {
    const std::size_t plane = size().area();
    std::string planes(3 * plane, '\0');
    char* luma = planes.data();
    for (int y = 0; y < size().height; ++y) {
      for (const auto [red, green, blue] : std::span(frame.row(y), size().width)) {
        luma[0] = static_cast<char>(((66 * red + 129 * green + 25 * blue + 128) >> 8) + 16);
        luma[plane] = static_cast<char>(((112 * blue - 38 * red - 74 * green + 128) >> 8) + 128);
        luma[2 * plane] =
            static_cast<char>(((112 * red - 94 * green - 18 * blue + 128) >> 8) + 128);
        ++luma;
      }
    }
    file_.append("FRAME\n");
    file_.append(planes);
  }

  system::PendingFile& file_;
};

}  // namespace

void FrameSink::write(HostView<const Rgb> frame) {
  if (frame.size() == size_) return encode(frame);
  const Picture scaled = to_picture(planes_of(io::picture_of(HostImage<Rgb>(frame))), size_);
  encode(std::get<HostView<const Rgb>>(io::frame_view(scaled)));
}

std::unique_ptr<FrameSink> create_video(system::PendingFile& file, Size size, FrameRate rate) {
  const std::string ending = io::ending_of(file.name());
  if (ending.empty() || ending == ".y4m") return std::make_unique<Y4mSink>(file, size, rate);
  return create_with_ffmpeg(file, size, rate);
}

}  // namespace bifovea::video
