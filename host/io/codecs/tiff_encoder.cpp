#include <sstream>

#include "io/codecs/tiff_file.hpp"
#include "io/formats.hpp"

namespace bifovea::io {
namespace {

void write_page(TiffFile& file, const HostArray& image, int z) {
  const auto [element, channels] = image.shape().pixel;
  const Size size = image.shape().size;
  TIFF* tiff = file.get();
  const auto require = [&](bool has_worked) {
    if (!has_worked) throw FileError("cannot make a TIFF: " + file.take_error());
  };
  require(tiff != nullptr);
  const char kind = kind_of(element);
  for (const auto& [tag, value] : std::initializer_list<std::pair<int, int>>{
           {TIFFTAG_IMAGEWIDTH, size.width},
           {TIFFTAG_IMAGELENGTH, size.height},
           {TIFFTAG_SAMPLESPERPIXEL, channels},
           {TIFFTAG_BITSPERSAMPLE, 8 * bytes_in(element)},
           {TIFFTAG_SAMPLEFORMAT, kind == 'f'   ? SAMPLEFORMAT_IEEEFP
                                  : kind == 'i' ? SAMPLEFORMAT_INT
                                                : SAMPLEFORMAT_UINT},
           {TIFFTAG_PHOTOMETRIC, channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
           {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
           {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
           {TIFFTAG_ZIPQUALITY, 1},
           {TIFFTAG_PREDICTOR, kind == 'f' ? PREDICTOR_NONE : PREDICTOR_HORIZONTAL},
           {TIFFTAG_ROWSPERSTRIP, 64}}) {
    require(TIFFSetField(tiff, tag, value) != 0);
  }
  constexpr std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
  if (channels % 2 == 0) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
  std::vector<std::byte> row(image.shape().row_bytes());  // The predictor writes over it.
  for (int y = 0; y < size.height; ++y) {
    std::copy_n(image.data(z) + y * row.size(), row.size(), row.begin());
    require(TIFFWriteScanline(tiff, row.data(), y) >= 0);
  }
  require(TIFFWriteDirectory(tiff) != 0);
}

}  // namespace

std::string encode_tiff(const HostArray& image) {
  constexpr std::size_t most_of_a_classic_tiff = std::size_t{3} << 30;
  TiffFile file(std::make_unique<std::stringbuf>(),
                image.bytes().size() > most_of_a_classic_tiff ? "w8" : "w");
  for (int z = 0; z < image.shape().depth; ++z) write_page(file, image, z);
  return static_cast<std::stringbuf&>(file.bytes()).str();
}

}  // namespace bifovea::io
