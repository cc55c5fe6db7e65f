#include "tests/support/wall_scene.hpp"

#include <cmath>
#include <iomanip>

#include <bifovea/internal/matrices.hpp>

#include "tests/support/random_images.hpp"

namespace bifovea::test {
namespace {

using detail::concat;

/// Smooth noise, with a cell for each unit.
double paint(const HostImage<std::uint8_t>& cells, double x, double y) {
  const auto at = [&](double column, double row) -> double {
    return cells(static_cast<int>(std::floor(column)) & 255,
                 static_cast<int>(std::floor(row)) & 255);
  };
  const auto along = [&](double row) {
    return std::lerp(at(x, row), at(x + 1, row), x - std::floor(x));
  };
  return std::lerp(along(y), along(y + 1), y - std::floor(y));
}

/// For a lens with k1 alone.
Vector3 ray_through(const Camera& camera, int column, int row) {
  const double x = (column - camera.matrix[2]) / camera.matrix[0];
  const double y = (row - camera.matrix[5]) / camera.matrix[4];
  double scale = 1;
  for (int round = 0; round < 20; ++round) {
    scale = 1 / (1 + camera.distortion[0] * scale * scale * (x * x + y * y));
  }
  return {x * scale, y * scale, 1};
}

std::string listed(std::span<const double> values) {
  std::string text;
  for (const double value : values)
    text += concat(text.empty() ? "" : ", ", std::setprecision(17), value);
  return "[ " + text + " ]\n";
}

}  // namespace

WallScene::WallScene(Size image_size, Side side) : size(image_size) {
  const double focal = size.width;
  const double x = size.width / 2.0;
  const double y = size.height / 2.0;
  cameras = {Camera{{focal, 0, x + 1, 0, 1.01 * focal, y - 1, 0, 0, 1}, {-0.2, 0, 0, 0, 0}},
             Camera{{1.02 * focal, 0, x - 2, 0, 1.02 * focal, y + 1, 0, 0, 1}, {-0.15, 0, 0, 0}}};
  const double along = side == Side::right || side == Side::below ? -baseline : baseline;
  pose = {rotation_about({0.02, -0.03, 0.025}), {along, 0.003, -0.002}};
  if (side == Side::below || side == Side::above)
    std::swap(pose.translation[0], pose.translation[1]);
}

HostImage<std::uint8_t> WallScene::photo(int camera) const {
  const HostImage<std::uint8_t> cells = noise({256, 256}, 7);
  const double cells_a_metre = size.width / distance / 2.5;
  const Pose own = camera == 0 ? Pose{} : pose;
  const Matrix3 back = depth::transposed(own.rotation);
  const Vector3 behind = depth::times(back, own.translation);
  HostImage<std::uint8_t> image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Vector3 ray = depth::times(back, ray_through(cameras[camera], x, y));
      const double reach = (distance + behind[2]) / ray[2];
      image(x, y) =
          static_cast<std::uint8_t>(paint(cells, (reach * ray[0] - behind[0]) * cells_a_metre,
                                          (reach * ray[1] - behind[1]) * cells_a_metre));
    }
  }
  return image;
}

double WallScene::depth_at(const StereoRig& rig, int x, int y) {
  const Matrix3x4& p = rig.left.projection;
  const Vector3 ray{(x - p[2]) / p[0], (y - p[6]) / p[5], 1};
  return distance / depth::times(depth::transposed(rig.left.rotation), ray)[2];
}

StereoRig WallScene::rig(double alpha) const {
  return rectify(cameras[0], cameras[1], pose, size, alpha);
}

std::string WallScene::intrinsics_yaml() const {
  return "%YAML:1.0\n---\n" + opencv_matrix("M1", 3, cameras[0].matrix) +
         opencv_matrix("D1", 1, cameras[0].distortion) + opencv_matrix("M2", 3, cameras[1].matrix) +
         opencv_matrix("D2", 1, cameras[1].distortion);
}

std::string WallScene::pose_yaml(double unit) const {
  const auto [x, y, z] = pose.translation;
  return opencv_matrix("R", 3, pose.rotation) +
         opencv_matrix("T", 3, Vector3{x / unit, y / unit, z / unit});
}

std::string opencv_matrix(const std::string& key, int rows, std::span<const double> values) {
  return concat(key, ": !!opencv-matrix\n   rows: ", rows, "\n   cols: ", values.size() / rows,
                "\n   dt: d\n   data: ", listed(values));
}

std::string camera_info(const RectifiedCamera& camera, Size size, const std::string& model) {
  const auto matrix = [](const char* key, int rows, std::span<const double> values) {
    return concat(key, ":\n  rows: ", rows, "\n  cols: ", values.size() / rows,
                  "\n  data: ", listed(values));
  };
  return concat("image_width: ", size.width, "\nimage_height: ", size.height,
                "\ncamera_name: narrow_stereo\n", matrix("camera_matrix", 3, camera.raw.matrix),
                "distortion_model: ", model, '\n',
                matrix("distortion_coefficients", 1, camera.raw.distortion),
                matrix("rectification_matrix", 3, camera.rotation),
                matrix("projection_matrix", 3, camera.projection));
}

}  // namespace bifovea::test
