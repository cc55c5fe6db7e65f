// Bouguet's rectification: each camera turns half way towards the other, then both turn until the
// baseline lies along an axis of the image.
#include <limits>

#include <bifovea/internal/matrices.hpp>

#include "depth/angles.hpp"
#include "depth/lens_model.hpp"

namespace bifovea {
namespace {

using namespace depth;

constexpr double endless = std::numeric_limits<double>::infinity();

/// A flat image stretches without end towards 90 degrees from its axis. If a turned camera sees
/// further out than the first of these, in radians, only what lies within the second is framed.
constexpr double too_wide = 1.4;
constexpr double widest_framed = 1.2;

/// The raw image's pixels as the turned camera sees them, from its axis.
class TurnedView {
 public:
  TurnedView(const RectifiedCamera& camera, Size size, double focal)
      : lens_(camera.raw), rotation_(camera.rotation), size_(size), focal_(focal) {}

  /// `across` and `down` go from 0 to 1 over the raw image.
  [[nodiscard]] Point at(double across, double down) const {
    const auto [x, y, z] = ray_at(across, down);
    const double nearest =
        length({x, y, 0}) * exact::cosine(widest_framed) / exact::sine(widest_framed);
    const double ahead = is_narrowed_ ? std::max(z, nearest) : z;
    return {focal_ * x / ahead, focal_ * y / ahead};
  }

  [[nodiscard]] bool is_too_wide() const {
    for (const double across : {0.0, 0.5, 1.0}) {
      for (const double down : {0.0, 0.5, 1.0}) {
        const Vector3 ray = ray_at(across, down);
        if (ray[2] < length(ray) * exact::cosine(too_wide)) return true;
      }
    }
    return false;
  }

  void narrow() { is_narrowed_ = true; }

 private:
  [[nodiscard]] Vector3 ray_at(double across, double down) const {
    return times(rotation_, lens_.ray_of({across * (size_.width - 1), down * (size_.height - 1)}));
  }

  LensModel lens_;
  Matrix3 rotation_;
  Size size_;
  double focal_;
  bool is_narrowed_ = false;
};

/// The principal point that puts the middle of all corners in the middle of the image.
Point shared_centre(const std::array<TurnedView, 2>& views, Size size) {
  Point centre{(size.width - 1) / 2.0, (size.height - 1) / 2.0};
  for (const TurnedView& view : views) {
    for (const Point corner : {view.at(0, 0), view.at(1, 0), view.at(0, 1), view.at(1, 1)}) {
      centre = {centre.x - corner.x / 8, centre.y - corner.y / 8};
    }
  }
  return centre;
}

/// Between the zoom at which the raw images fill the frame and that at which they fit into it.
double zoom_for(const std::array<TurnedView, 2>& views, Size size, Point centre, double alpha) {
  constexpr int steps = 8;
  const std::array room{centre.x, size.width - 1 - centre.x, centre.y, size.height - 1 - centre.y};
  double filling = 0;
  double fitting = endless;
  for (const TurnedView& view : views) {
    for (int step = 0; step <= steps; ++step) {
      const double along = static_cast<double>(step) / steps;
      const std::array reach{-view.at(0, along).x, view.at(1, along).x, -view.at(along, 0).y,
                             view.at(along, 1).y};
      for (int edge = 0; edge < 4; ++edge) {
        if (!(reach[edge] > 0 && room[edge] > 0)) {
          throw ParameterError(
              "alpha cannot be used: the rectified cameras' axes lie outside their images");
        }
        filling = std::max(filling, room[edge] / reach[edge]);
        fitting = std::min(fitting, room[edge] / reach[edge]);
      }
    }
  }
  return filling * (1 - alpha) + fitting * alpha;
}

}  // namespace

StereoRig rectify(const Camera& left, const Camera& right, const Pose& pose, Size size,
                  double alpha) {
  require_rotation("R", pose.rotation);
  if (const double baseline = length(pose.translation); !(baseline > 0 && baseline < endless)) {
    throw ParameterError(
        detail::concat("T has a length of ", baseline, ", so there is no baseline"));
  }
  if (!(alpha <= 1)) throw ParameterError(detail::concat("alpha must be at most 1, not ", alpha));

  const Matrix3 half = half_of(pose.rotation);
  const Vector3 baseline = times(transposed(half), pose.translation);
  const int axis = std::abs(baseline[0]) > std::abs(baseline[1]) ? 0 : 1;
  Vector3 aligned{};
  aligned[axis] = std::copysign(length(baseline), baseline[axis]);
  const Matrix3 align = rotation_between(baseline, aligned);
  StereoRig rig{detail::checked_image_size(size),
                {left, product(align, half)},
                {right, product(align, transposed(half))}};

  const int across_baseline = axis == 0 ? 4 : 0;
  double focal = (left.matrix[across_baseline] + right.matrix[across_baseline]) / 2;
  std::array views{TurnedView(rig.left, size, focal), TurnedView(rig.right, size, focal)};
  if (std::ranges::any_of(views, &TurnedView::is_too_wide))
    std::ranges::for_each(views, &TurnedView::narrow);
  const Point centre = shared_centre(views, size);
  if (alpha >= 0) focal *= zoom_for(views, size, centre, alpha);
  rig.left.projection = {focal, 0, centre.x, 0, 0, focal, centre.y, 0, 0, 0, 1, 0};
  rig.right.projection = rig.left.projection;
  rig.right.projection[4 * axis + 3] = aligned[axis] * focal;
  rig.validate();
  return rig;
}

HostImage<MapPoint> rectification_map(const RectifiedCamera& camera, Size size) {
  constexpr Point nowhere{-1, -1};
  const LensModel lens(camera.raw);
  const Matrix3 to_ray = inverse(product(left_columns(camera.projection), camera.rotation));
  HostImage<MapPoint> map(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Point raw = lens.pixel_of(times(to_ray, {1.0 * x, 1.0 * y, 1})).value_or(nowhere);
      map(x, y) = {static_cast<float>(raw.x), static_cast<float>(raw.y)};
    }
  }
  return map;
}

}  // namespace bifovea
