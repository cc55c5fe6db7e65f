#include "io/formats.hpp"
#include "video/with_ffmpeg.hpp"

namespace bifovea {
namespace {

[[noreturn]] void fail_without_ffmpeg(const std::string& job, const char* what_works) {
  throw video::HopelessSource(
      job +
      ": that needs FFmpeg's libraries, and this bifovea was built without them (apt install "
      "libavdevice-dev libswscale-dev, and build it again). " +
      what_works);
}

}  // namespace

std::unique_ptr<video::FrameSource> video::open_with_ffmpeg(
    FfmpegInput input,  // NOLINT(performance-unnecessary-value-param)
    const SourceOptions& /*options*/) {
  fail_without_ffmpeg("cannot read " + without_password(input.name), readable_without_ffmpeg);
}

bool video::has_several_frames(const std::filesystem::path& /*file*/) {
  return false;
}

std::unique_ptr<video::FrameSink> video::create_with_ffmpeg(system::PendingFile& file,
                                                            Size /*size*/, FrameRate /*rate*/) {
  fail_without_ffmpeg("cannot write " + file.name().string(), writable_without_ffmpeg);
}

Device video::sharing_decoded_frames(const Device& device) {
  return device;
}

Picture io::decode_with_ffmpeg(Reader& reader) {
  fail_without_ffmpeg("cannot read " + reader.name().string(), video::readable_without_ffmpeg);
}

}  // namespace bifovea
