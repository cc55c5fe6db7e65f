#include <fstream>
#include <sstream>
#include <utility>

#include <bifovea/internal/text.hpp>

#include "io/codecs/orientation.hpp"
#include "io/codecs/tiff_file.hpp"
#include "io/pages.hpp"
#include "io/picture_frames.hpp"

namespace bifovea::io {
namespace {

/// A stack of pages may be larger than memory, so a file is read where it lies.
std::unique_ptr<std::streambuf> random_access_to(Reader& reader) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(reader.name(), ignored))
    return std::make_unique<std::stringbuf>(
        std::string(reader.take_rest(2047, "a TIFF in a pipe")));
  auto file = std::make_unique<std::filebuf>();
  file->open(reader.name(), std::ios::in | std::ios::binary);
  return file;
}

/// Memory that is touched only as the file fills it, so that a header alone takes none.
using Samples = std::unique_ptr<std::byte[]>;  // NOLINT(modernize-avoid-c-arrays)

Samples untouched(std::size_t bytes) {
  return std::make_unique_for_overwrite<std::byte[]>(bytes);  // NOLINT(modernize-avoid-c-arrays)
}

class TiffPages final : public Pages {
 public:
  explicit TiffPages(Reader& reader) : reader_(reader), file_(random_access_to(reader), "rm") {
    require(file_.get() != nullptr);
    holds_numbers_ = tag(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP ||
                     tag(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT;
    const std::uint64_t first = TIFFCurrentDirOffset(file_.get());
    has_unlisted_pages_ = is_unlisted_stack();
    do {
      const bool is_preview = (file_.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) &
                               (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
      if (!is_preview) pages_.push_back(TIFFCurrentDirOffset(file_.get()));
      is_cut_short_ = TIFFLastDirectory(file_.get()) == 0;
    } while (is_cut_short_ && TIFFReadDirectory(file_.get()) != 0);
    if (pages_.empty()) pages_.push_back(first);
  }

  std::optional<Page> next() override {
    if (taken_ == pages_.size()) {
      require(!is_cut_short_);
      if (has_unlisted_pages_)
        reader_.fail("this ImageJ stack lists only its first page; save it as a BigTIFF");
      return std::nullopt;
    }
    require(TIFFSetSubDirectory(file_.get(), pages_[taken_++]) != 0);
    file_.take_error();
    size_ = reader_.checked_size(file_.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                 file_.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const int photometric = tag(TIFFTAG_PHOTOMETRIC);
    const bool is_plain =
        (photometric <= PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_RGB) &&
        tag(TIFFTAG_BITSPERSAMPLE) >= 8;
    HostArray pixels =
        is_plain ? read_as_stored() : read_as_rgb(photometric <= PHOTOMETRIC_MINISBLACK);
    if (is_plain && photometric == PHOTOMETRIC_MINISWHITE &&
        kind_of(pixels.shape().pixel.element) == 'u')
      std::for_each_n(pixels.data(), pixels.bytes().size(), [](std::byte& bits) { bits = ~bits; });
    return Page{turned_upright(std::move(pixels), tag(TIFFTAG_ORIENTATION))};
  }

  [[nodiscard]] std::size_t count() const override {
    return pages_.size() + (is_cut_short_ || has_unlisted_pages_ ? 1 : 0);
  }
  [[nodiscard]] bool holds_numbers() const override { return holds_numbers_; }

 private:
  [[nodiscard]] int tag(std::uint32_t which) const { return file_.tag<std::uint16_t>(which); }

  /// ImageJ writes a stack of over 4 GiB with one directory, and the count in its description.
  [[nodiscard]] bool is_unlisted_stack() const {
    const char* text = file_.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION);
    const std::string_view description = text != nullptr ? text : "";
    return TIFFLastDirectory(file_.get()) != 0 && description.starts_with("ImageJ=") &&
           detail::contains(description, "\nimages=") &&
           !detail::contains(description, "\nimages=1\n") && tag(TIFFTAG_SAMPLESPERPIXEL) == 1;
  }

  void require(bool has_worked) {
    if (has_worked) return;
    const std::string error = file_.take_error();
    reader_.fail("the TIFF is truncated or damaged" + (error.empty() ? "" : ": " + error));
  }

  /// Doubles are narrowed to floats.
  HostArray read_as_stored() {
    const int bits = tag(TIFFTAG_BITSPERSAMPLE), channels = tag(TIFFTAG_SAMPLESPERPIXEL),
              format = tag(TIFFTAG_SAMPLEFORMAT);
    const char kind = format == SAMPLEFORMAT_IEEEFP ? 'f' : format == SAMPLEFORMAT_INT ? 'i' : 'u';
    const bool is_double = kind == 'f' && bits == 64;
    const auto element = element_type_for(kind, is_double ? 4 : bits / 8);
    if (!element || *element > ElementType::f32 || bits % 8 != 0 || format > SAMPLEFORMAT_VOID ||
        channels < 1 || channels > max_channels) {
      reader_.fail(detail::concat("a TIFF of ", channels, " channels of ", bits, "-bit ",
                                  kind == 'f' ? "floats" : "integers", " is not read"));
    }
    const std::size_t count = size_.area() * channels;
    const Samples samples = read_samples(bits / 8, channels);
    HostArray pixels({{*element, channels}, size_});
    if (is_double) {
      std::transform(reinterpret_cast<double*>(samples.get()),
                     reinterpret_cast<double*>(samples.get()) + count,
                     reinterpret_cast<float*>(pixels.data()),
                     [](double value) { return static_cast<float>(value); });
    } else {
      std::copy_n(samples.get(), pixels.bytes().size(), pixels.data());
    }
    return pixels;
  }

  /// From tiles or rows, each of all channels or of one.
  Samples read_samples(std::size_t sample_bytes, int channels) {
    TIFF* tiff = file_.get();
    const bool is_tiled = TIFFIsTiled(tiff) != 0;
    const Size piece = is_tiled ? reader_.checked_size(file_.tag<std::uint32_t>(TIFFTAG_TILEWIDTH),
                                                       file_.tag<std::uint32_t>(TIFFTAG_TILELENGTH))
                                : Size{size_.width, 1};
    const int planes = tag(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? channels : 1;
    const std::size_t pixel_bytes = sample_bytes * channels, stored_bytes = pixel_bytes / planes;
    require(std::cmp_equal(is_tiled ? TIFFTileSize(tiff) : TIFFScanlineSize(tiff),
                           piece.area() * stored_bytes));
    Samples all = untouched(size_.area() * pixel_bytes);
    const Samples part = untouched(piece.area() * stored_bytes);
    const auto place = [&](int left, int top, int plane) {
      const std::size_t across = std::min(piece.width, size_.width - left);
      for (std::size_t y = 0; std::cmp_less(y, std::min(piece.height, size_.height - top)); ++y) {
        const std::byte* from = &part[y * piece.width * stored_bytes];
        std::byte* to = &all[((top + y) * size_.width + left) * pixel_bytes + plane * sample_bytes];
        if (planes == 1) std::copy_n(from, across * pixel_bytes, to);
        for (std::size_t x = 0; planes > 1 && x < across; ++x)
          std::copy_n(from + x * sample_bytes, sample_bytes, to + x * pixel_bytes);
      }
    };
    for (int plane = 0; plane < planes; ++plane) {
      for (int top = 0; top < size_.height; top += piece.height) {
        for (int left = 0; left < size_.width; left += piece.width) {
          require((is_tiled ? TIFFReadTile(tiff, part.get(), left, top, 0, plane)
                            : TIFFReadScanline(tiff, part.get(), top, plane)) >= 0);
          place(left, top, plane);
        }
      }
    }
    return all;
  }

  /// Palettes, bitmaps, CMYK, Lab and YCbCr, which libtiff converts.
  HostArray read_as_rgb(bool is_grey) {
    if (std::array<char, 1024> reason{}; TIFFRGBAImageOK(file_.get(), reason.data()) == 0)
      reader_.fail(detail::concat("this kind of TIFF is not read: ", reason.data()));
    const Samples raster = untouched(4 * size_.area());
    // Asking for its own orientation leaves the rows as they are stored.
    require(TIFFReadRGBAImageOriented(file_.get(), size_.width, size_.height,
                                      reinterpret_cast<std::uint32_t*>(raster.get()),
                                      tag(TIFFTAG_ORIENTATION), 1) != 0);
    Picture rgba = blank_picture({size_, 4, 8});
    std::copy_n(raster.get(), 4 * size_.area(), bytes_of(rgba).data());
    return to_array(with_channels(std::move(rgba), is_grey ? 1 : 3));
  }

  Reader& reader_;
  TiffFile file_;
  std::vector<std::uint64_t> pages_;  ///< The offsets of their directories.
  bool is_cut_short_ = false;         ///< The last one names another, which cannot be read.
  bool has_unlisted_pages_ = false;
  bool holds_numbers_ = false;
  std::size_t taken_ = 0;
  Size size_;
};

}  // namespace

std::unique_ptr<Pages> open_tiff(Reader& reader) {
  return std::make_unique<TiffPages>(reader);
}

bool has_more_tiff_pages(std::string_view whole_file) {
  const TiffFile file(std::make_unique<std::stringbuf>(std::string(whole_file)), "rm");
  return file.get() != nullptr && TIFFLastDirectory(file.get()) == 0;
}

}  // namespace bifovea::io
