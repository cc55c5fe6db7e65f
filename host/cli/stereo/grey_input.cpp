#include "cli/stereo/grey_input.hpp"
#include "cli/inputs/folder_inputs.hpp"

#include <algorithm>

#include <bifovea/io.hpp>

namespace bifovea::cli {

using detail::concat;

std::string describe_depth(const std::filesystem::path& path, int bits, int brightest) {
  constexpr int dim = 64;
  std::string text = concat(path.string(), " is read as ", bits, "-bit; its top 8 bits are used");
  if (brightest < dim) {
    text += concat(", and reach only ", brightest, " of 255 (for a 12-bit camera, give --bits 12)");
  }
  return text;
}

GreyInput read_grey_input(const std::filesystem::path& path, std::optional<int> bits) {
  const Picture picture = read_one_picture(path);
  try {
    GreyInput input{to_grey(picture, bits), std::nullopt};
    if (picture.bits > 8) {
      input.depth_note =
          describe_depth(path, bits.value_or(picture.bits), std::ranges::max(input.image.pixels()));
    }
    return input;
  } catch (const ParameterError& error) {
    throw FileError(concat(path.string(), ": ", error.what(), "; raise --bits"));
  }
}

}  // namespace bifovea::cli
