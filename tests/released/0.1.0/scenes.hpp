// Inputs made with integers alone. released_scenes.py makes the same pixels.
#pragma once

#include <algorithm>
#include <array>
#include <bifovea/runtime.hpp>
#include <cstdint>
#include <cstdlib>

namespace released {

using namespace bifovea;
using Grey = HostImage<std::uint8_t>;

inline constexpr Size scene_size{96, 64};

template <class Pixel>
HostImage<Pixel> drawn(Size size, const auto& pixel_at) {
  HostImage<Pixel> image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image(x, y) = static_cast<Pixel>(pixel_at(x, y));
  }
  return image;
}

inline Rgb rgb_of(const auto& channel) {
  return {static_cast<std::uint8_t>(channel(0)), static_cast<std::uint8_t>(channel(1)),
          static_cast<std::uint8_t>(channel(2))};
}

inline bool within(Rect rect, int x, int y) {
  return x >= rect.x && x < rect.right() && y >= rect.y && y < rect.bottom();
}

template <class Pixel>
Image<Pixel> uploaded(Queue& queue, const HostImage<Pixel>& pixels) {
  Image<Pixel> image(queue.device(), pixels.size());
  queue.upload(pixels, image);
  return image;
}

/// From 0 to 255.
inline int noise(std::uint32_t x, std::uint32_t y, std::uint32_t seed) {
  std::uint32_t hash = x * 374761393U + y * 668265263U + seed * 2246822519U;
  hash = (hash ^ (hash >> 13)) * 1274126177U;
  return static_cast<int>(hash >> 24);
}

inline Grey grey_noise() {
  return drawn<std::uint8_t>(scene_size, [](int x, int y) { return noise(x, y, 0); });
}

inline HostImage<Rgb> colour_noise() {
  return drawn<Rgb>(scene_size,
                    [](int x, int y) { return rgb_of([&](int c) { return noise(x, y, c); }); });
}

/// Squares of 4 pixels that touch at sides and at corners, with specks among them.
inline Grey blobs() {
  return drawn<std::uint8_t>(scene_size, [](int x, int y) {
    return (noise(x / 4, y / 4, 1) > 150) != (noise(x, y, 2) > 250) ? 255 : 0;
  });
}

/// A wall at a disparity of 4 whose bottom is nearly blank, and a board at 9. View 0 is the left.
inline Grey stereo_view(int view) {
  return drawn<std::uint8_t>(scene_size, [=](int x, int y) {
    const int wall = noise(x + 4 * view, y, 3);
    const int seen = within({45, 14, 35, 26}, x + 9 * view, y) ? noise(x + 9 * view, y, 4) / 2
                     : y < 46                                  ? wall / 2
                                                               : 60 + wall / 64;
    return seen + noise(x, y, 5 + view) / (x < 48 ? 64 : 16);
  });
}

inline constexpr Size clip_size{48, 20};
inline constexpr int clip_frames = 48;
/// How many of them the states in stored/ have seen.
inline constexpr int stored_frames = 42;

/// From frame 30 on.
inline Rect square_in(int frame) {
  return {2 * (frame - 29), 9, 8, 8};
}

/// A still scene, then a yellow square that moves right with a shadow above it.
inline HostImage<Rgb> clip_frame(int frame) {
  const Rect square = square_in(frame);
  return drawn<Rgb>(clip_size, [&](int x, int y) {
    if (frame >= 30 && within(square, x, y)) return Rgb{250, 240, 30};
    const int tenths = frame >= 30 && within({square.x, 0, 8, 4}, x, y) ? 7 : 10;
    const int jitter = y < 18 ? 64 : 8;
    return rgb_of([&](int c) {
      return (80 + noise(x, y, c) / 4) * tenths / 10 + noise(x, y, 10 + 3 * frame + c) / jitter;
    });
  });
}

inline int disc_distance_squared(int x, int y) {
  return (x - 60) * (x - 60) + (y - 30) * (y - 30);
}

/// A red disc of radius 12 on green.
inline HostImage<Rgb> disc_photo() {
  return drawn<Rgb>(scene_size, [](int x, int y) {
    const auto base =
        disc_distance_squared(x, y) < 144 ? std::array{220, 40, 30} : std::array{40, 90, 50};
    return rgb_of([&](int c) { return base[c] + noise(x, y, c) / 32; });
  });
}

inline int clutter_at(int x, int y, int seed) {
  return noise(x / 11, y / 7, seed) / 2 + noise(x / 3, y / 5, seed + 100) / 4 + 30;
}

/// Clutter with a badge of 24 pixels at (left, top): a dark frame round a light field with a bar.
inline Grey badge_scene(Size size, int seed, int left, int top) {
  return drawn<std::uint8_t>(size, [&](int x, int y) {
    if (!within({left, top, 24, 24}, x, y)) return clutter_at(x, y, seed);
    const bool light =
        within({left + 4, top + 4, 16, 16}, x, y) && !within({left + 4, top + 12, 16, 4}, x, y);
    return (light ? 220 : 20) + noise(x, y, seed) / 16;
  });
}

/// What stored/inputs/haar.xml finds: dark above light.
inline Grey edge_photo() {
  return drawn<std::uint8_t>(scene_size, [](int x, int y) {
    const int base = !within({30, 16, 32, 32}, x, y) ? 120 : y < 32 ? 20 : 220;
    return base + noise(x, y, 7) / 16;
  });
}

}  // namespace released
