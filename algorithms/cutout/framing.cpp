#include "cutout/framing.hpp"

namespace bifovea::cutout {
namespace {

using detail::divide_up;

constexpr int sides_per_band = 10;
constexpr int narrowest_band = 8;
constexpr int pixels_per_sample = 50;

Rect with_band(Rect box, Size photo) {
  const int band = std::max(std::min(box.width, box.height) / sides_per_band, narrowest_band);
  const int left = std::max(box.x - band, 0);
  const int top = std::max(box.y - band, 0);
  return {left, top, std::min(box.right() + band, photo.width) - left,
          std::min(box.bottom() + band, photo.height) - top};
}

Size reduced(Size size, int factor) {
  return {divide_up(size.width, factor), divide_up(size.height, factor)};
}

}  // namespace

Framing::Framing(Size photo, const std::optional<Rect>& given_box, int working_pixels)
    : has_box(given_box.has_value()) {
  box = detail::checked_inside(given_box.value_or(Rect{0, 0, photo.width, photo.height}), photo,
                               "the box");
  region = with_band(box, photo);
  box.x -= region.x;
  box.y -= region.y;

  while (reduced(region.size(), factor).area() > static_cast<std::size_t>(working_pixels)) ++factor;
  reduced_size = reduced(region.size(), factor);
  reduced_box = {box.x / factor, box.y / factor, divide_up(box.right(), factor) - box.x / factor,
                 divide_up(box.bottom(), factor) - box.y / factor};

  inner = reduced_box;
  if (given_box &&
      (reduced_size.area() - inner.size().area()) * pixels_per_sample < inner.size().area()) {
    const int rim = std::max(std::min(inner.width, inner.height) / pixels_per_sample, 1);
    inner = {inner.x + rim, inner.y + rim, std::max(inner.width - 2 * rim, 0),
             std::max(inner.height - 2 * rim, 0)};
  }
}

}  // namespace bifovea::cutout
