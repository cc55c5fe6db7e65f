#include <bifovea/bench/cut_scene.hpp>

#include <bifovea/internal/samples.hpp>

namespace bifovea::bench {
namespace {

constexpr int seed_cost = 10000;

/// An ellipse that reaches from 22 to 34 hundredths of the image out from its centre.
bool on_object(Size size, int x, int y, int seed) {
  const std::int64_t across = 1000LL * (2 * x - size.width) / (2 * size.width);
  const std::int64_t down = 1000LL * (2 * y - size.height) / (2 * size.height);
  const std::int64_t reach =
      220 + samples::smooth_noise(x, y, std::max(size.width / 10, 1), seed) * 120 / 255;
  return across * across + down * down < reach * reach;
}

std::uint8_t mottled(int middle, int spread, int x, int y, int surface) {
  return static_cast<std::uint8_t>(
      std::clamp(middle + (samples::texture(x, y, surface) - 128) * spread / 128, 0, 255));
}

int contrast_weight(Rgb a, Rgb b) {
  const auto square = [](int value) { return value * value; };
  const int distance = square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
  return 10 + static_cast<int>(500LL * 1500 * 1500 / ((1500LL + distance) * (1500 + distance)));
}

}  // namespace

CutScene render_cut_scene(Size size, int seed) {
  CutScene scene{HostImage<Rgb>(size),
                 HostImage<std::uint8_t>(size),
                 {size.width * 13 / 100, size.height * 13 / 100, size.width * 74 / 100,
                  size.height * 74 / 100}};
  const int surface = 8 * seed;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const bool object = on_object(size, x, y, surface);
      scene.truth(x, y) = object ? 255 : 0;
      scene.photo(x, y) =
          object ? Rgb{mottled(175, 90, x, y, surface + 1), mottled(100, 70, x, y, surface + 2),
                       mottled(70, 50, x, y, surface + 3)}
                 : Rgb{mottled(90, 110, x, y, surface + 4), mottled(120, 120, x, y, surface + 5),
                       mottled(70, 80, x, y, surface + 6)};
    }
  }
  return scene;
}

HostImage<std::uint8_t> scene_trimap(const CutScene& scene, int reach) {
  const auto [width, height] = scene.truth.size();
  HostImage<std::uint8_t> trimap = scene.truth;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (const int step : {-reach, reach}) {
        if (scene.truth(std::clamp(x + step, 0, width - 1), y) != scene.truth(x, y) ||
            scene.truth(x, std::clamp(y + step, 0, height - 1)) != scene.truth(x, y))
          trimap(x, y) = 128;
      }
    }
  }
  return trimap;
}

GridEnergy scene_energy(const CutScene& scene, bool colour_costs) {
  const Size size = scene.photo.size();
  const HostImage<std::int32_t> zeros(size);
  GridEnergy energy{zeros, zeros, zeros, zeros};
  const int stroke = std::max(size.width / 100, 1);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgb colour = scene.photo(x, y);
      const int outside = std::max(
          {scene.box.x - x, x - scene.box.right(), scene.box.y - y, y - scene.box.bottom()});
      const bool on_stroke = std::abs(2 * x - size.width) <= 2 * stroke &&
                             std::abs(2 * y - size.height) < size.height / 3;
      int pull = colour_costs ? 4 * (colour.red - colour.green - 22) : 0;
      if (on_stroke) pull = seed_cost;
      if (outside > 0 && outside <= 2 * stroke) pull = -seed_cost;
      (pull > 0 ? energy.cost0 : energy.cost1)(x, y) = std::abs(pull);
      if (x + 1 < size.width) energy.right(x, y) = contrast_weight(colour, scene.photo(x + 1, y));
      if (y + 1 < size.height) energy.down(x, y) = contrast_weight(colour, scene.photo(x, y + 1));
    }
  }
  return energy;
}

}  // namespace bifovea::bench
