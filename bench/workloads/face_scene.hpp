// Faces drawn with integers, the same on every machine.
#pragma once

#include <bifovea/host_image.hpp>
#include <cstdint>

namespace bifovea::bench {

struct FaceScene {
  HostImage<std::uint8_t> photo;
  std::vector<Rect> faces;  ///< Squares from brow to chin.
};

/// Heads of several sizes before texture. As in a group photo, their number follows the area.
FaceScene render_face_scene(Size size);

/// Texture alone.
HostImage<std::uint8_t> render_backdrop(Size size, int seed);

/// The head reaches beyond `face` by up to half its side.
void draw_head(HostImage<std::uint8_t>& photo, Rect face, int seed);

}  // namespace bifovea::bench
