#include <bifovea/picture.hpp>

namespace bifovea {

Picture with_backdrop(Picture picture, int level, std::optional<int> bits) {
  detail::require_range("the backdrop", level, 0, 255);
  if (bits) detail::require_range("the number of bits", *bits, 8, 16);
  if (picture.channels % 2 != 0) return picture;
  const int colours = picture.channels - 1;
  const int shift = picture.bits > 8 ? bits.value_or(picture.bits) - 8 : 0;
  const auto paint = [&](auto& samples) {
    bool shows_any = false;
    for (std::size_t at = colours; at < samples.size() && !shows_any; at += picture.channels)
      shows_any = samples[at] != 0;
    for (std::size_t at = colours; at < samples.size() && shows_any; at += picture.channels) {
      if (samples[at] == 0) std::fill_n(&samples[at - colours], colours, level << shift);
    }
  };
  std::visit(paint, picture.samples);
  return picture;
}

}  // namespace bifovea
