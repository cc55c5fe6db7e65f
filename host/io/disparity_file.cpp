#include "io/disparity_file.hpp"

#include <cmath>

#include <bifovea/internal/text.hpp>

#include "io/formats.hpp"

namespace bifovea::io {
namespace {

using detail::concat;

HostImage<std::uint16_t> in_256ths(const std::filesystem::path& path,
                                   HostView<const float> pixels) {
  HostImage<std::uint16_t> scaled(pixels.size());
  for (int y = 0; y < pixels.size().height; ++y) {
    for (int x = 0; x < pixels.size().width; ++x) {
      if (!std::isfinite(pixels(x, y))) continue;
      const float value = std::round(pixels(x, y) * 256);
      if (value < 0 || value > 65535) {
        throw FileError(concat("cannot write ", path.string(), ": a 16-bit PNG holds disparities ",
                               "from 0 to ", png_max_disparity, ", and pixel ", x, ',', y, " has ",
                               pixels(x, y), "; use .pfm or .npy"));
      }
      scaled(x, y) = static_cast<std::uint16_t>(value);
    }
  }
  return scaled;
}

}  // namespace

DisparityFormat disparity_format(const std::filesystem::path& path) {
  const std::string name = detail::lower_case(path.filename().string());
  if (name.ends_with(".pfm")) return DisparityFormat::pfm;
  if (name.ends_with(".npy")) return DisparityFormat::npy;
  if (name.ends_with(".png")) return DisparityFormat::png;
  throw ParameterError(
      concat("cannot tell the format of \"", path.string(), "\": end it in .pfm, .npy or .png"));
}

std::string encode_disparity(const std::filesystem::path& path, HostView<const float> pixels) {
  const DisparityFormat format = disparity_format(path);
  if (format == DisparityFormat::pfm) return encode_pfm(pixels);
  if (format == DisparityFormat::npy) return encode_npy(pixels);
  return encode_png(in_256ths(path, pixels));
}

}  // namespace bifovea::io
