#include <png.h>

#include <array>

#include "io/codecs/c_library_guard.hpp"
#include "io/formats.hpp"

namespace bifovea::io {
namespace {

class PngEncoder {
 public:
  PngEncoder()
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, nullptr)),
        info_(png_create_info_struct(png_)) {}
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  template <class Pixel>
  std::string encode(HostView<const Pixel> image, int bits, int colour_type) {
    if (info_ == nullptr) throw std::bad_alloc();
    guard_.enter([&] {
      png_set_write_fn(png_, this, on_write, [](png_structp) {});
      png_set_IHDR(png_, info_, image.size().width, image.size().height, bits, colour_type,
                   PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      // The defaults would take far longer than everything else that a command does.
      png_set_compression_level(png_, 1);
      png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
      png_write_info(png_, info_);
      png_set_swap(png_);
      for (int y = 0; y < image.size().height; ++y) {
        png_write_row(png_, reinterpret_cast<png_const_bytep>(image.row(y)));
      }
      png_write_end(png_, nullptr);
    });
    return std::move(bytes_);
  }

 private:
  static void on_write(png_structp png, png_bytep data, std::size_t count) {
    auto& self = *static_cast<PngEncoder*>(png_get_io_ptr(png));
    self.guard_.call_back([&] { self.bytes_.append(reinterpret_cast<char*>(data), count); });
  }

  static void on_error(png_structp png, const char* message) {
    auto& self = *static_cast<PngEncoder*>(png_get_error_ptr(png));
    self.guard_.call_back([&] { throw FileError(detail::concat("cannot make a PNG: ", message)); });
  }

  CLibraryGuard guard_;
  std::string bytes_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

std::string encode_png(HostView<const std::uint8_t> grey) {
  return PngEncoder().encode(grey, 8, PNG_COLOR_TYPE_GRAY);
}

std::string encode_png(HostView<const std::uint16_t> grey) {
  return PngEncoder().encode(grey, 16, PNG_COLOR_TYPE_GRAY);
}

std::string encode_png(HostView<const Rgb> colour) {
  return PngEncoder().encode(colour, 8, PNG_COLOR_TYPE_RGB);
}

std::string encode_png(const Picture& picture) {
  constexpr std::array colour_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                    PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
  const auto encode = [&]<class Sample>(const std::vector<Sample>& samples) {
    // Only where its rows start matters.
    const HostView<const Sample> rows(samples.data(), picture.size,
                                      sizeof(Sample) * picture.size.width * picture.channels);
    return PngEncoder().encode(rows, 8 * sizeof(Sample), colour_types.at(picture.channels - 1));
  };
  return std::visit(encode, picture.samples);
}

}  // namespace bifovea::io
