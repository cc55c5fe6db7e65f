#include <cstdio>  // jpeglib.h needs it first.
#include <cstdlib>

#include <jpeglib.h>

#include "io/codecs/c_library_guard.hpp"
#include "io/formats.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::io {
namespace {

class JpegEncoder {
 public:
  JpegEncoder() {
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = on_error;
    jpeg_.client_data = this;
  }
  JpegEncoder(const JpegEncoder&) = delete;
  JpegEncoder& operator=(const JpegEncoder&) = delete;
  ~JpegEncoder() {
    jpeg_destroy_compress(&jpeg_);
    std::free(bytes_);
  }

  template <class Pixel>
  std::string encode(const HostImage<Pixel>& image, int quality) {
    guard_.enter([&] {
      jpeg_create_compress(&jpeg_);
      jpeg_mem_dest(&jpeg_, &bytes_, &length_);
      jpeg_.image_width = image.size().width;
      jpeg_.image_height = image.size().height;
      jpeg_.input_components = sizeof(Pixel);
      jpeg_.in_color_space = sizeof(Pixel) == 1 ? JCS_GRAYSCALE : JCS_RGB;
      jpeg_set_defaults(&jpeg_);
      jpeg_set_quality(&jpeg_, quality, TRUE);
      jpeg_start_compress(&jpeg_, TRUE);
      for (int y = 0; y < image.size().height; ++y) {
        auto* row = reinterpret_cast<JSAMPLE*>(const_cast<Pixel*>(&image(0, y)));
        jpeg_write_scanlines(&jpeg_, &row, 1);
      }
      jpeg_finish_compress(&jpeg_);
    });
    return {reinterpret_cast<const char*>(bytes_), length_};
  }

 private:
  static void on_error(j_common_ptr jpeg) {
    auto& self = *static_cast<JpegEncoder*>(jpeg->client_data);
    self.bytes_ = nullptr;  // libjpeg may have freed it to make a larger one.
    self.guard_.call_back([&] {
      std::array<char, JMSG_LENGTH_MAX> message{};
      jpeg->err->format_message(jpeg, message.data());
      throw FileError(detail::concat("cannot make a JPEG: ", message.data()));
    });
  }

  CLibraryGuard guard_;
  jpeg_compress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  unsigned char* bytes_ = nullptr;
  unsigned long length_ = 0;
};

}  // namespace

std::string encode_jpeg(const Picture& picture, std::optional<int> quality) {
  const int level = quality.value_or(95);
  return picture.channels < 3 ? JpegEncoder().encode(to_grey(picture), level)
                              : JpegEncoder().encode(to_rgb(picture, picture.bits), level);
}

}  // namespace bifovea::io
