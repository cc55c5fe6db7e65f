#include <array>
#include <cstdio>  // jpeglib.h needs FILE.
#include <tuple>

#include <jpeglib.h>

#include <jerror.h>

#include "io/codecs/c_library_guard.hpp"
#include "io/codecs/jpeg_scans.hpp"
#include "io/codecs/orientation.hpp"
#include "io/formats.hpp"

namespace bifovea::io {
namespace {

/// Adobe's files, which are nearly all CMYK JPEGs, store 255 for no ink.
void inks_to_rgb(std::vector<std::uint8_t>& samples, bool inverted) {
  const auto paper = [&](std::size_t i) { return inverted ? samples[i] : 255 - samples[i]; };
  const std::size_t pixels = samples.size() / 4;
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    const int lightness = paper(4 * pixel + 3);
    for (std::size_t channel = 0; channel < 3; ++channel) {
      samples[3 * pixel + channel] =
          static_cast<std::uint8_t>((paper(4 * pixel + channel) * lightness + 127) / 255);
    }
  }
  samples.resize(3 * pixels);
}

class JpegDecoder {
 public:
  explicit JpegDecoder(Reader& reader) : reader_(reader) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    source_.init_source = source_.term_source = [](j_decompress_ptr) {};
    source_.fill_input_buffer = on_empty;
    source_.skip_input_data = on_skip;
    source_.resync_to_restart = jpeg_resync_to_restart;
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  Picture decode() {
    guard_.enter([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.src = &source_;
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
      jpeg_read_header(&jpeg_, TRUE);
    });
    const Size size = reader_.checked_size(jpeg_.image_width, jpeg_.image_height);
    const int stored_orientation = orientation();
    if (jpeg_.out_color_space == JCS_UNKNOWN) {
      reader_.fail(
          detail::concat("a JPEG of ", jpeg_.num_components, " channels is not supported"));
    }

    take_rest();
    check_jpeg_scans(reader_, size, rest_);

    const auto row_samples = static_cast<std::size_t>(size.width) * jpeg_.num_components;
    std::vector<std::uint8_t> samples;
    samples.reserve(row_samples * size.height);  // To fail at once if it cannot fit.
    guard_.enter([&] { jpeg_start_decompress(&jpeg_); });
    for (int y = 0; y < size.height; ++y) {
      samples.resize((y + 1) * row_samples);
      JSAMPROW row = &samples[y * row_samples];
      guard_.enter([&] { jpeg_read_scanlines(&jpeg_, &row, 1); });
    }
    if (jpeg_.output_components == 4) inks_to_rgb(samples, jpeg_.saw_Adobe_marker != 0);
    const int channels = std::min(jpeg_.output_components, 3);
    guard_.enter([&] { jpeg_finish_decompress(&jpeg_); });
    return turned_upright({size, channels, 8, std::move(samples)}, stored_orientation);
  }

 private:
  template <class Jpeg>
  static JpegDecoder& owner(Jpeg* jpeg) {
    return *static_cast<JpegDecoder*>(jpeg->client_data);
  }

  /// From here on libjpeg reads from memory.
  void take_rest() {
    constexpr std::size_t most_mebibytes = 2048;
    rest_.assign(source_.next_input_byte, source_.next_input_byte + source_.bytes_in_buffer);
    rest_ += reader_.take_rest(most_mebibytes, "a JPEG");
    source_.next_input_byte = reinterpret_cast<const JOCTET*>(rest_.data());
    source_.bytes_in_buffer = rest_.size();
  }

  [[nodiscard]] int orientation() const {
    for (auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view segment(reinterpret_cast<char*>(marker->data), marker->data_length);
      if (const auto found = exif_orientation(segment)) return *found;
    }
    return 1;
  }

  static boolean on_empty(j_decompress_ptr jpeg) {
    JpegDecoder& self = owner(jpeg);
    self.guard_.call_back([&] {
      const std::string_view bytes = self.reader_.take_up_to(std::size_t{1} << 16);
      if (bytes.empty()) self.reader_.fail_truncated();
      self.source_.next_input_byte = reinterpret_cast<const JOCTET*>(bytes.data());
      self.source_.bytes_in_buffer = bytes.size();
    });
    return TRUE;
  }

  static void on_skip(j_decompress_ptr jpeg, long count) {
    jpeg_source_mgr& source = *jpeg->src;
    auto left = static_cast<std::size_t>(std::max(count, 0L));
    while (left > source.bytes_in_buffer) {
      left -= source.bytes_in_buffer;
      on_empty(jpeg);
    }
    source.next_input_byte += left;
    source.bytes_in_buffer -= left;
  }

  static void on_error(j_common_ptr jpeg) {
    JpegDecoder& self = owner(jpeg);
    self.guard_.call_back([&] {
      if (jpeg->err->msg_code == JERR_IMAGE_TOO_BIG) {
        std::ignore = self.reader_.checked_size(self.jpeg_.image_width, self.jpeg_.image_height);
      }
      std::array<char, JMSG_LENGTH_MAX> message{};
      jpeg->err->format_message(jpeg, message.data());
      self.reader_.fail(detail::concat("damaged or unsupported JPEG: ", message.data()));
    });
  }

  /// libjpeg only warns of lost pixels, and paints them grey. Cameras cause the harmless warnings.
  static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) on_error(jpeg);
  }

  Reader& reader_;
  std::string rest_;
  CLibraryGuard guard_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_source_mgr source_{};
};

}  // namespace

Picture decode_jpeg(Reader& reader) {
  return JpegDecoder(reader).decode();
}

}  // namespace bifovea::io
