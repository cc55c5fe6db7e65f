// BMP and GIF.
#include "io/formats.hpp"
#include "io/picture_frames.hpp"
#include "video/ffmpeg/frames.hpp"

namespace bifovea {
namespace {

/// A GIF is decoded with alpha, and a grey BMP with a palette, whether or not they need them.
int channels_in_use(const Picture& rgba, const AVPixFmtDescriptor& stored) {
  const auto& samples = std::get<0>(rgba.samples);
  bool is_grey = (stored.flags & AV_PIX_FMT_FLAG_PAL) != 0 || stored.nb_components == 1;
  for (std::size_t i = 0; i < samples.size(); i += 4) {
    if (samples[i + 3] != 255) return 4;
    is_grey = is_grey && samples[i] == samples[i + 1] && samples[i] == samples[i + 2];
  }
  return is_grey ? 1 : 3;
}

}  // namespace

Picture io::decode_with_ffmpeg(Reader& reader) {
  using namespace ffmpeg;
  const std::string name = reader.name().string();
  load_libraries("cannot read " + name, video::readable_without_ffmpeg);
  const system::StopFlag never{false};
  Demuxer demuxer({name, video::SourceKind::file, {}, reader.take_rest(2047, "a BMP or a GIF")},
                  {never});
  Decoder decoder(demuxer, 1);
  Owned<AVPacket> packet;
  const DecodedFrame decoded =
      decoder.next([&] { return (packet = demuxer.next()).get(); },
                   [&](const std::string& reason) { demuxer.fail("it is damaged: " + reason); });
  if (!decoded.frame || decoded.has_lost_pixels) demuxer.fail("it is truncated or damaged");

  const AVFrame& stored = *decoded.frame;
  const auto rgba = FrameReader().converted(stored, AV_PIX_FMT_RGBA);
  Picture picture = blank_picture({{stored.width, stored.height}, 4, 8});
  const auto row_bytes = std::size_t{4} * stored.width;
  detail::copy_rows(
      {reinterpret_cast<std::byte*>(rgba->data[0]), static_cast<std::size_t>(rgba->linesize[0]),
       row_bytes, static_cast<std::size_t>(stored.height)},
      {bytes_of(picture).data(), row_bytes, 0, 0});
  const int channels = channels_in_use(
      picture, *av().av_pix_fmt_desc_get(static_cast<AVPixelFormat>(stored.format)));
  return with_channels(std::move(picture), channels);
}

bool video::has_several_frames(const std::filesystem::path& file) {
  ffmpeg::load_libraries("cannot read " + file.string(), readable_without_ffmpeg);
  const system::StopFlag never{false};
  ffmpeg::Demuxer demuxer({file.string(), SourceKind::file}, {never});
  return demuxer.next() && demuxer.next();
}

}  // namespace bifovea
