#include "face_scene.hpp"

#include <array>

#include <bifovea/internal/samples.hpp>

namespace bifovea::bench {
namespace {

/// Each head has a square of this side to itself.
constexpr int cell_side = 120;

/// An ellipse of one shade, in 256ths of the face's side from its centre. It is mirrored in the
/// face's middle, and fades out over the outer `soft` 256ths of its area.
struct Patch {
  int x, y, half_width, half_height, shade, soft;
};

/// In the order that they are painted.
constexpr std::array<Patch, 12> patches{{
    {0, 235, 190, 90, 70, 40},    // shoulders
    {0, 130, 58, 60, 120, 60},    // neck
    {0, -48, 124, 140, 35, 40},   // hair
    {0, -4, 104, 138, 170, 70},   // skin
    {52, 18, 42, 36, 205, 256},   // cheeks
    {46, -32, 40, 26, 105, 256},  // eye sockets
    {48, -58, 36, 10, 55, 200},   // brows
    {46, -32, 21, 10, 30, 200},   // eyes
    {0, -6, 15, 48, 220, 256},    // ridge of the nose
    {13, 34, 19, 10, 80, 230},    // nostrils
    {0, 72, 48, 13, 75, 230},     // mouth
    {0, 102, 36, 16, 190, 256},   // chin
}};

int head_shade(int across, int down, int behind) {
  int shade = behind;
  for (const Patch& patch : patches) {
    const int dx = (std::abs(across) - patch.x) * 256 / patch.half_width;
    const int dy = (down - patch.y) * 256 / patch.half_height;
    const int inside = 256 - (dx * dx + dy * dy) / 256;
    if (inside > 0) shade += (patch.shade - shade) * std::min(inside, patch.soft) / patch.soft;
  }
  return shade;
}

}  // namespace

void draw_head(HostImage<std::uint8_t>& photo, Rect face, int seed) {
  const int side = face.width;
  const int light_from_side = samples::lattice_value(seed, 0, 9) / 8 - 16;
  for (int y = std::max(face.y - side / 2, 0);
       y < std::min(face.bottom() + side / 2, photo.size().height); ++y) {
    for (int x = std::max(face.x - side / 2, 0);
         x < std::min(face.right() + side / 2, photo.size().width); ++x) {
      const int across = (2 * (x - face.x) + 1 - side) * 128 / side;
      const int down = (2 * (y - face.y) + 1 - side) * 128 / side;
      const int shade = head_shade(across, down, photo(x, y));
      if (shade == photo(x, y)) continue;
      const int lit =
          shade + light_from_side * across / 128 + samples::lattice_value(x, y, seed) / 32;
      photo(x, y) = static_cast<std::uint8_t>(std::clamp(lit, 0, 255));
    }
  }
}

HostImage<std::uint8_t> render_backdrop(Size size, int seed) {
  HostImage<std::uint8_t> photo(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      photo(x, y) = static_cast<std::uint8_t>(samples::texture(x, y, seed));
    }
  }
  return photo;
}

FaceScene render_face_scene(Size size) {
  FaceScene scene{render_backdrop(size, 0), {}};
  for (int row = 0; row < size.height / cell_side; ++row) {
    for (int column = 0; column < size.width / cell_side; ++column) {
      if ((row + column) % 3 == 2) continue;
      const int side = 32 + samples::lattice_value(column, row, 1) / 8;
      const auto place = [&](int cell, int seed) {
        return cell * cell_side + side / 2 +
               samples::lattice_value(column, row, seed) * std::max(cell_side - 2 * side, 0) / 256;
      };
      scene.faces.push_back({place(column, 2), place(row, 3), side, side});
      draw_head(scene.photo, scene.faces.back(), static_cast<int>(scene.faces.size()));
    }
  }
  return scene;
}

}  // namespace bifovea::bench
