// A picture on the host, as it comes from a file, with any depth and number of channels.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include <bifovea/array.hpp>
#include <bifovea/host_image.hpp>
#include <bifovea/pixels.hpp>

namespace bifovea {

/// An image as its file stores it: no gamma is applied, and alpha is not multiplied in.
struct Picture {
  Size size;
  int channels = 1;  ///< Grey; grey and alpha; RGB; RGB and alpha.
  int bits = 8;      ///< The significant bits of a sample: 8, or up to 16 in 16-bit samples.
  /// Row by row from the top, with a pixel's channels together.
  std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>> samples;
};

/// 8-bit grey as OpenCV weighs it; alpha is dropped. A 16-bit picture keeps the top 8 of its
/// `bits` bits, by default of picture.bits; a sample that needs more is a ParameterError.
HostImage<std::uint8_t> to_grey(const Picture& picture, std::optional<int> bits = std::nullopt);

/// Its samples as they are, for the functions of <bifovea/operators.hpp>.
HostArray to_array(const Picture& picture);

/// Editors leave any colour under an alpha of 0, which an algorithm would then see. This gives
/// those pixels one grey `level`, from 0 to 255. Alpha that is 0 throughout counts as unused.
/// `bits` is as for to_grey().
Picture with_backdrop(Picture picture, int level = 128, std::optional<int> bits = std::nullopt);

}  // namespace bifovea
