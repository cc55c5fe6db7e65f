#include <webp/demux.h>
#include <webp/encode.h>

#include "io/codecs/orientation.hpp"
#include "io/pages.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::io {
namespace {

class WebpPages final : public Pages {
 public:
  explicit WebpPages(Reader& reader) : reader_(reader) {
    const std::string_view bytes = reader.take_rest(2047, "a WebP");
    data_ = {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    chunks_.reset(WebPDemux(&data_));
    if (!chunks_) reader.fail("the WebP is truncated or damaged");
    size_ = reader.checked_size(WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_WIDTH),
                                WebPDemuxGetI(chunks_.get(), WEBP_FF_CANVAS_HEIGHT));
    if (WebPChunkIterator exif; WebPDemuxGetChunk(chunks_.get(), "EXIF", 1, &exif) != 0)
      orientation_ =
          exif_orientation({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size})
              .value_or(1);
    WebPIterator frame;
    for (int more = WebPDemuxGetFrame(chunks_.get(), 1, &frame); more != 0;
         more = WebPDemuxNextFrame(&frame)) {
      milliseconds_ += frame.duration;
      has_alpha_ = has_alpha_ || (frame.frame_num == 1 && frame.has_alpha != 0);
    }
  }

  std::optional<Page> next() override {
    if (!decoder_) decoder_.reset(WebPAnimDecoderNew(&data_, nullptr));
    if (!decoder_) reader_.fail("the WebP is damaged");
    if (WebPAnimDecoderHasMoreFrames(decoder_.get()) == 0) return std::nullopt;
    const double start = end_of_last_ / 1000.0;
    std::uint8_t* rgba = nullptr;
    if (WebPAnimDecoderGetNext(decoder_.get(), &rgba, &end_of_last_) == 0)
      reader_.fail("the WebP is damaged");
    Picture picture{size_, 4, 8, std::vector(rgba, rgba + 4 * size_.area())};
    picture = turned_upright(with_channels(std::move(picture), has_alpha_ ? 4 : 3), orientation_);
    return Page{to_array(picture), milliseconds_ > 0 ? std::optional(start) : std::nullopt};
  }

  [[nodiscard]] std::size_t count() const override {
    return WebPDemuxGetI(chunks_.get(), WEBP_FF_FRAME_COUNT);
  }
  [[nodiscard]] int milliseconds_each() const override {
    return static_cast<int>(milliseconds_ / std::max<std::size_t>(count(), 1));
  }

 private:
  Reader& reader_;
  WebPData data_{};
  std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks_{nullptr, WebPDemuxDelete};
  std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder_{nullptr,
                                                                        WebPAnimDecoderDelete};
  Size size_;
  int orientation_ = 1;
  bool has_alpha_ = false;
  std::size_t milliseconds_ = 0;
  int end_of_last_ = 0;
};

}  // namespace

std::unique_ptr<Pages> open_webp(Reader& reader) {
  return std::make_unique<WebpPages>(reader);
}

std::string encode_webp(const Picture& picture, std::optional<int> quality) {
  if (std::max(picture.size.width, picture.size.height) > WEBP_MAX_DIMENSION)
    throw FileError(detail::concat("a WebP holds ", WEBP_MAX_DIMENSION, " pixels on a side, not ",
                                   picture.size));
  const HostImage<Rgb> colours = to_rgb(picture, picture.bits);
  const HostImage<std::uint8_t> alpha = alpha_of(picture);
  std::vector<std::uint32_t> argb(picture.size.area());
  std::ranges::transform(colours.pixels(), alpha.pixels(), argb.begin(),
                         [](Rgb pixel, std::uint32_t opacity) {
                           return opacity << 24 | pixel.red << 16 | pixel.green << 8 | pixel.blue;
                         });

  WebPConfig config;
  WebPPicture image;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&image) == 0)
    throw FileError("libwebp is of another version");
  constexpr int quick_effort = 1;
  if (!quality) WebPConfigLosslessPreset(&config, quick_effort);
  if (quality) config.quality = static_cast<float>(*quality);
  config.exact = 1;
  WebPMemoryWriter bytes;
  WebPMemoryWriterInit(&bytes);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> owner(&bytes,
                                                                             WebPMemoryWriterClear);
  image.use_argb = 1;
  image.width = image.argb_stride = picture.size.width;
  image.height = picture.size.height;
  image.argb = argb.data();
  image.writer = WebPMemoryWrite;
  image.custom_ptr = &bytes;
  const bool has_worked = WebPEncode(&config, &image) != 0;
  WebPPictureFree(&image);
  if (!has_worked)
    throw FileError(detail::concat("cannot make a WebP: libwebp's error ", image.error_code));
  return {reinterpret_cast<const char*>(bytes.mem), bytes.size};
}

}  // namespace bifovea::io
