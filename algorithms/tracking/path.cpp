#include "tracking/path.hpp"

namespace bifovea::tracking {

void Path::add(std::int64_t frame, const Step& step, std::int64_t last_seen, const Box& last_box) {
  steps.resize(std::clamp<std::int64_t>(last_seen + 1 - start, 0, std::ssize(steps)));
  for (std::int64_t unseen = end(); unseen < frame; ++unseen) {
    const double share =
        static_cast<double>(unseen - last_seen) / static_cast<double>(frame - last_seen);
    steps.push_back({last_box.towards(step.box, share), 0});
  }
  steps.push_back(step);
}

Box Path::smoothed(std::int64_t frame) const {
  const std::int64_t reach = std::min({smoothing_frames, frame - start, end() - 1 - frame});
  const Box& middle = at(frame).box;
  const double unit = 1 / squared(static_cast<double>(reach + 1));
  Box mean = middle;
  for (std::int64_t i = -reach; i <= reach; ++i) {
    const double weight = unit * static_cast<double>(reach + 1 - std::abs(i));
    for (const int axis : axes) {
      mean.low[axis] += weight * (at(frame + i).box.low[axis] - middle.low[axis]);
      mean.high[axis] += weight * (at(frame + i).box.high[axis] - middle.high[axis]);
    }
  }
  return mean;
}

void Path::forget_before(std::int64_t frame) {
  constexpr std::int64_t worth_moving = 16;
  const std::int64_t spent = frame - smoothing_frames - start;
  if (spent < worth_moving) return;
  steps.erase(steps.begin(), steps.begin() + std::min(spent, std::ssize(steps)));
  start += spent;
}

}  // namespace bifovea::tracking
