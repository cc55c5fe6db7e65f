#include <array>
#include <bifovea/drawing.hpp>

#include "drawing/hue.hpp"
#include "drawing/tags.hpp"

namespace bifovea {
namespace {

constexpr Rgb white{255, 255, 255};
constexpr double coldest_hue = drawing::hue_circle * 2 / 3;

void tint_by_map(HostView<Rgb> photo, HostView<const std::uint8_t> map) {
  std::array<Rgb, 256> heat;
  for (int value = 0; value < 256; ++value)
    heat[value] = drawing::colour_of(coldest_hue * (255 - value) / 255);
  for (int y = 0; y < photo.size().height; ++y) {
    for (int x = 0; x < photo.size().width; ++x) {
      const Rgb added = heat[map(x, y)];
      const int strength = 40 + map(x, y) * 70 / 255;
      const auto blend = [&](int own, int other) {
        return static_cast<std::uint8_t>((146 * own + strength * other) / 256);
      };
      Rgb& pixel = photo(x, y);
      pixel = {blend(pixel.red, added.red), blend(pixel.green, added.green),
               blend(pixel.blue, added.blue)};
    }
  }
}

void draw_line(HostView<Rgb> photo, Fixation from, Fixation to, int width) {
  const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
  for (int step = 0; step <= steps; ++step) {
    drawing::fill(photo,
                  {from.x + (to.x - from.x) * step / steps - width / 2,
                   from.y + (to.y - from.y) * step / steps - width / 2, width, width},
                  white);
  }
}

}  // namespace

void draw_saliency(HostView<Rgb> photo, HostView<const std::uint8_t> map,
                   std::span<const Fixation> fixations) {
  detail::require_size("the map", map.size(), photo.size());
  for (const auto [x, y] : fixations)
    detail::checked_inside({x, y, 1, 1}, photo.size(), "a fixation");
  tint_by_map(photo, map);
  const int dot = 2 + std::min(photo.size().width, photo.size().height) / 400;
  for (std::size_t i = 1; i < fixations.size(); ++i)
    draw_line(photo, fixations[i - 1], fixations[i], dot - 1);
  for (std::int64_t number = std::ssize(fixations); number > 0; --number) {
    const Fixation place = fixations[number - 1];
    drawing::draw_number(photo, place.x - 5 * dot / 2, place.y - drawing::tag_rows * dot / 2,
                         number, dot, white);
  }
}

}  // namespace bifovea
