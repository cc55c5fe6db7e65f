#include "io/pages.hpp"

#include <cmath>

#include <bifovea/internal/elements.hpp>

#include "io/picture_frames.hpp"

namespace bifovea::io {

Picture picture_of_numbers(const HostArray& pixels, const Reader& reader) {
  constexpr double white = 65535;
  constexpr double overshoot = 64;  // What resampling leaves above white or below black.
  const ElementType element = pixels.shape().pixel.element;
  if (element == ElementType::u8 || element == ElementType::u16) return picture_of(pixels);
  const bool is_float = kind_of(element) == 'f';
  return picture_of(
      detail::array_of(pixels.shape().of(ElementType::u16), [&](detail::ElementPlace at) {
        const double stored = detail::element_at(pixels, at);
        const double level = is_float ? stored * white : stored;
        const double slack = is_float ? overshoot : 0;
        if (level >= -slack && level <= white + slack)
          return std::clamp(std::round(level), 0.0, white);
        reader.fail(detail::concat("it holds the ", name_of(element), " value ", stored,
                                   ", but those of a picture run from 0 to ", is_float ? 1 : white,
                                   "; in a file of one page, `bifovea apply` takes any numbers, "
                                   "and so does read_array(), or read_picture() in Python"));
      }));
}

}  // namespace bifovea::io
