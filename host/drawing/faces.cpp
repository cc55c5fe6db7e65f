#include <bifovea/drawing.hpp>
#include <cmath>
#include <numbers>

#include <bifovea/internal/exact_maths.hpp>

namespace bifovea {
namespace {

constexpr Rgb outline{0, 255, 0};
constexpr Rgb top_edge{255, 224, 0};

/// Turns each pixel near the box back into the box's own frame, and paints it if it lies on a side.
void draw_face(HostView<Rgb> photo, const Face& face, int line) {
  const double half_width = face.box.width / 2.0;
  const double half_height = face.box.height / 2.0;
  const double centre_x = face.box.x + half_width;
  const double centre_y = face.box.y + half_height;
  const double cosine = exact::cosine(face.roll * std::numbers::pi / 180);
  const double sine = exact::sine(face.roll * std::numbers::pi / 180);
  const double reach = std::hypot(half_width, half_height) + 1;
  const auto within = [](double place, int size) {
    return static_cast<int>(std::clamp<double>(place, 0, size));
  };
  const auto [width, height] = photo.size();
  for (int y = within(centre_y - reach, height); y < within(centre_y + reach, height); ++y) {
    for (int x = within(centre_x - reach, width); x < within(centre_x + reach, width); ++x) {
      const double right = x + 0.5 - centre_x;
      const double down = y + 0.5 - centre_y;
      const double across = cosine * right + sine * down;
      const double along = cosine * down - sine * right;
      const double depth = std::min(half_width - std::abs(across), half_height - std::abs(along));
      if (depth < 0 || depth >= line) continue;
      photo(x, y) = half_height + along < line ? top_edge : outline;
    }
  }
}

}  // namespace

void draw_faces(HostView<Rgb> photo, std::span<const Face> faces) {
  const int line = 2 + std::min(photo.size().width, photo.size().height) / 1200;
  for (const Face& face : faces) draw_face(photo, face, line);
}

}  // namespace bifovea
