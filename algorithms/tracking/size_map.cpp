#include "tracking/size_map.hpp"

namespace bifovea::tracking {
namespace {

constexpr double least_boxes = 20;
constexpr double remembered_boxes = 3000;
/// The first are the least reliable, since the background is young too.
constexpr double remembered_share = 0.15;
/// Holds the plane level until objects have been seen this far apart, in frame diagonals.
constexpr std::array least_spread{0.04, 0.01};
/// A box that differs by this share counts for half, so that pairs and fragments hardly count.
constexpr double outlying_share = 0.15;

/// Walks to a little below the median, since pairs are more common than halves.
void follow_quantile(double& estimate, double value, double step) {
  constexpr double quantile = 0.4;
  estimate =
      estimate == 0 ? value : estimate * (1 + step * (quantile - (value < estimate ? 1 : 0)));
}

}  // namespace

SizeMap::Terms SizeMap::terms_of(const Box& box, Size frame) {
  const double diagonal = std::sqrt(squared(frame.width) + squared(frame.height));
  return {1, box.centre(0) / diagonal, box.centre(1) / diagonal};
}

void SizeMap::learn(const Box& box, double area, Size frame) {
  const double height = box.extent(1);
  boxes_seen_ = std::min(boxes_seen_ + 1, remembered_boxes);
  const double step = 0.002 + 0.5 / boxes_seen_;
  follow_quantile(width_, box.extent(0) / height, step);
  follow_quantile(area_, area / squared(height), step);

  const auto usual = usual_at(box, frame);
  const double apart = usual ? ratio_of(height, usual->box.extent(1)) - 1 : 0;
  const double weight = 1 / (1 + squared(apart / outlying_share));
  const Terms terms = terms_of(box, frame);
  const double kept = 1 - 1 / (least_boxes + remembered_share * boxes_seen_);
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j)
      moments_[i][j] = kept * moments_[i][j] + weight * terms[i] * terms[j];
    sums_[i] = kept * sums_[i] + weight * terms[i] * height;
  }
}

void SizeMap::fit() {
  if (boxes_seen_ < least_boxes) return;
  const double count = moments_[0][0];
  const double x = moments_[0][1] / count, y = moments_[0][2] / count, mean = sums_[0] / count;
  const double xx = moments_[1][1] / count - x * x + squared(least_spread[0]);
  const double yy = moments_[2][2] / count - y * y + squared(least_spread[1]);
  const double xy = moments_[1][2] / count - x * y;
  const double with_x = sums_[1] / count - mean * x, with_y = sums_[2] / count - mean * y;
  const double across = (with_x * yy - with_y * xy) / (xx * yy - xy * xy);
  const double down = (with_y * xx - with_x * xy) / (xx * yy - xy * xy);
  plane_ = {mean - across * x - down * y, across, down};
}

bool SizeMap::is_sound() const {
  const auto is_share = [](double share) { return share > 1e-16 && share < 1e16; };
  return boxes_seen_ == 0 ? width_ == 0 && area_ == 0 && plane_ == Terms{}
                          : boxes_seen_ >= 1 && is_share(width_) && is_share(area_);
}

std::optional<SizeMap::Usual> SizeMap::usual_at(const Box& box, Size frame) const {
  const Terms terms = terms_of(box, frame);
  const double height = plane_[0] + plane_[1] * terms[1] + plane_[2] * terms[2];
  if (!(height >= 1 && height < farthest_place)) return std::nullopt;
  return Usual{Box::round({box.centre(0), box.centre(1)}, {width_ * height, height}),
               area_ * squared(height)};
}

}  // namespace bifovea::tracking
