// Canny's edges, the distance transform and the watershed.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <queue>
#include <tuple>

#include <bifovea/measurements.hpp>
#include <bifovea/reference/operations.hpp>

namespace bifovea::reference::segmenting_references {
namespace {

using detail::element_at;
using detail::ElementPlace;

/// In the order in which the watershed breaks its last ties.
constexpr std::array<PixelPosition, 8> neighbours{
    {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

bool is_inside(Size size, int x, int y) {
  return x >= 0 && y >= 0 && x < size.width && y < size.height;
}

struct Gradient {
  float dx = 0, dy = 0, magnitude = 0;
};

Gradient gradient_at(const HostArray& image, int x, int y, bool squared) {
  const Size size = image.shape().size;
  Gradient steepest;
  for (int channel = 0; channel < image.shape().pixel.channels; ++channel) {
    const auto at = [&](int right, int down) {
      const double value =
          element_at(image, {std::clamp(x + right, 0, size.width - 1),
                             std::clamp(y + down, 0, size.height - 1), channel, 0});
      return std::abs(value) < 0x1p-40 ? 0.0F : static_cast<float>(value);
    };
    const auto sum = [&](int right) { return at(right, -1) + at(right, 1) + 2 * at(right, 0); };
    const auto rise = [&](int right) { return at(right, 1) - at(right, -1); };
    const float dx = sum(1) - sum(-1), dy = rise(-1) + rise(1) + 2 * rise(0);
    const float magnitude = squared ? dx * dx + dy * dy : std::abs(dx) + std::abs(dy);
    if (channel == 0 || magnitude > steepest.magnitude) steepest = {dx, dy, magnitude};
  }
  return steepest;
}

bool is_ridge(const std::vector<Gradient>& gradients, Size size, int x, int y) {
  const auto at = [&](int right, int down) {
    return is_inside(size, x + right, y + down)
               ? gradients[(y + down) * size.width + x + right].magnitude
               : 0;
  };
  const auto [dx, dy, own] = gradients[y * size.width + x];
  const float shallow = std::abs(dx) * (13573.0F / 32768);
  if (std::abs(dy) < shallow) return own > at(-1, 0) && own >= at(1, 0);
  if (std::abs(dy) - 2 * std::abs(dx) > shallow) return own > at(0, -1) && own >= at(0, 1);
  const int slant = (dx < 0) == (dy < 0) ? 1 : -1;
  return own > at(-slant, -1) && own > at(slant, 1);
}

std::vector<HostArray> canny(const Call& call) {
  const Size size = call.input().size;
  const bool squared = call.get<std::string>("norm") == "l2";
  const auto limit = [&](const char* name) {
    return std::pow(call.get<double>(name), squared ? 2 : 1);
  };
  const double low = std::min(limit("low"), limit("high")),
               high = std::max(limit("low"), limit("high"));
  std::vector<Gradient> gradients(size.area());
  std::vector<PixelPosition> pending;
  for (int i = 0; i < std::ssize(gradients); ++i) {
    gradients[i] = gradient_at(call.arrays[0], i % size.width, i / size.width, squared);
    if (gradients[i].magnitude > high) pending.push_back({i % size.width, i / size.width});
  }
  HostImage<std::uint8_t> edges(size);
  while (!pending.empty()) {
    const auto [x, y] = pending.back();
    pending.pop_back();
    if (!is_inside(size, x, y) || edges(x, y) != 0) continue;
    if (!(gradients[y * size.width + x].magnitude > low && is_ridge(gradients, size, x, y)))
      continue;
    edges(x, y) = 255;
    for (const PixelPosition step : neighbours) pending.push_back({x + step.x, y + step.y});
  }
  return {HostArray(edges)};
}

std::vector<HostArray> distances(const Call& call) {
  const Size size = call.input().size;
  HostImage<float> gaps(size);
  for (int x = 0; x < size.width; ++x) {
    float gap = std::numeric_limits<float>::infinity();
    for (int y = 0; y < size.height; ++y)
      gaps(x, y) = gap = element_at(call.arrays[0], {x, y, 0, 0}) == 0 ? 0 : gap + 1;
    for (int y = size.height - 2; y >= 0; --y)
      gaps(x, y) = std::min(gaps(x, y), gaps(x, y + 1) + 1);
  }
  return {detail::array_of(call.results[0], [&](ElementPlace at) {
    double least = std::numeric_limits<double>::infinity();
    for (int away = 0; away < size.width && away * away < least; ++away) {
      for (const int x : {at.x - away, at.x + away}) {
        if (is_inside(size, x, at.y))
          least = std::min(least, away * away + double{gaps(x, at.y)} * gaps(x, at.y));
      }
    }
    return std::sqrt(least);
  })};
}

/// Dijkstra's search, in the order of the water's level and then of its steps at that level.
std::vector<HostArray> watershed(const Call& call) {
  using Key = std::pair<double, int>;
  const Size size = call.input().size;
  const std::span steps = std::span(neighbours).first(call.get<int>("connectivity"));
  const auto ground = [&](int x, int y) {
    const double value = element_at(call.arrays[0], {x, y, 0, 0});
    return std::isnan(value) ? 2e300 : std::min(value, 1e300);
  };
  const auto is_open = [&](int x, int y) {
    return is_inside(size, x, y) &&
           (call.arrays.size() < 3 || element_at(call.arrays[2], {x, y, 0, 0}) != 0);
  };
  const Key dry{std::numeric_limits<double>::infinity(), 0};
  std::vector<Key> keys(size.area(), dry);
  HostImage<std::int32_t> labels(size);
  using Entry = std::tuple<Key, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
  const auto reach = [&](int x, int y, Key key) {
    front.emplace(keys[y * size.width + x] = key, x, y);
  };
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (is_open(x, y)) labels(x, y) = static_cast<int>(element_at(call.arrays[1], {x, y, 0, 0}));
      if (labels(x, y) != 0) reach(x, y, {ground(x, y), 0});
    }
  }
  while (!front.empty()) {
    const auto [key, x, y] = front.top();
    front.pop();
    Key earliest = key;
    for (const PixelPosition step : steps) {
      const int other_x = x + step.x, other_y = y + step.y;
      if (!is_open(other_x, other_y)) continue;
      const Key other = keys[other_y * size.width + other_x];
      if (other == dry) {
        reach(other_x, other_y,
              std::max(Key{ground(other_x, other_y), 1}, Key{key.first, key.second + 1}));
      } else if (key.second > 0 && other < earliest) {
        earliest = other;
        labels(x, y) = labels(other_x, other_y);
      }
    }
  }
  return {HostArray(labels)};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"canny", canny}, {"distance_transform", distances}, {"watershed", watershed}};
}

}  // namespace bifovea::reference::segmenting_references
