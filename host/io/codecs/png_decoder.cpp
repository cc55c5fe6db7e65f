#include <png.h>

#include "io/codecs/c_library_guard.hpp"
#include "io/codecs/orientation.hpp"
#include "io/formats.hpp"

namespace bifovea::io {
namespace {

constexpr std::size_t best_deflate_ratio = 1032;

class PngDecoder {
 public:
  explicit PngDecoder(Reader& reader)
      : reader_(reader),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Picture decode() {
    if (info_ == nullptr) throw std::bad_alloc();
    guard_.enter([&] {
      png_set_read_fn(png_, this, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Ours give a better message.
      // Skips text and colour profiles, which we do not use and which may be compressed bombs.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS,
                                  reinterpret_cast<png_const_bytep>("eXIf"), 1);
      png_read_info(png_, info_);
    });
    Picture picture;
    picture.size =
        reader_.checked_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    const std::size_t stored_row = png_get_rowbytes(png_, info_);
    // An interlaced image takes all its memory for a 64th of its data.
    const std::size_t least_data = stored_row * picture.size.height / best_deflate_ratio;
    if (reader_.peek(least_data).size() < least_data) reader_.fail_truncated();
    guard_.enter([&] {
      png_set_expand(png_);
      png_set_swap(png_);
      passes_ = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    picture.channels = png_get_channels(png_, info_);
    picture.bits = png_get_bit_depth(png_, info_);
    if (picture.bits == 16) picture.samples.emplace<1>();
    std::visit([&](auto& samples) { read_rows(picture, stored_row, samples); }, picture.samples);
    return turned_upright(std::move(picture), orientation());
  }

 private:
  /// The chunk may follow the pixels, so ask once those are read.
  [[nodiscard]] int orientation() const {
    png_unknown_chunkp exif = nullptr;
    if (png_get_unknown_chunks(png_, info_, &exif) == 0) return 1;
    return exif_orientation({reinterpret_cast<const char*>(exif->data), exif->size}).value_or(1);
  }

  template <class Sample>
  void read_rows(const Picture& picture, std::size_t stored_row, std::vector<Sample>& samples) {
    const auto row_samples = static_cast<std::size_t>(picture.size.width) * picture.channels;
    samples.reserve(row_samples * picture.size.height);  // To fail at once if it cannot fit.
    for (int pass = 0; pass < passes_; ++pass) {
      for (int y = 0; y < picture.size.height; ++y) {
        if (pass == 0) samples.resize((y + 1) * row_samples);
        auto* row = reinterpret_cast<png_bytep>(&samples[y * row_samples]);
        data_allowed_ = 2 * stored_row + (1 << 16);
        guard_.enter([&] { png_read_row(png_, row, nullptr); });
      }
    }
    data_allowed_.reset();
    guard_.enter([&] { png_read_end(png_, info_); });
  }

  /// With the last row, libpng unpacks whatever data is left, however much that is.
  void count_data(std::size_t count) {
    if (!data_allowed_ || (png_get_io_state(png_) & PNG_IO_CHUNK_DATA) == 0) return;
    if (count > *data_allowed_) reader_.fail("damaged PNG: it has far more data than pixels");
    *data_allowed_ -= count;
  }

  static void on_read(png_structp png, png_bytep data, std::size_t count) {
    auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    self.guard_.call_back([&] {
      self.count_data(count);
      std::copy_n(self.reader_.take(count).data(), count, data);
    });
  }

  static void on_error(png_structp png, const char* message) {
    auto& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
    self.guard_.call_back([&] { self.reader_.fail(detail::concat("damaged PNG: ", message)); });
  }

  static void on_warning(png_structp /*png*/, const char* /*message*/) {}

  Reader& reader_;
  CLibraryGuard guard_;
  png_structp png_;
  png_infop info_;
  int passes_ = 1;
  std::optional<std::size_t> data_allowed_;  ///< For the row being read.
};

}  // namespace

Picture decode_png(Reader& reader) {
  return PngDecoder(reader).decode();
}

}  // namespace bifovea::io
