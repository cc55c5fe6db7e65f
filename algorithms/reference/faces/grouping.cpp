#include <cmath>

#include <bifovea/reference/faces.hpp>

namespace bifovea::reference {
namespace {

constexpr double tolerance = 0.2;

bool linked(Rect a, Rect b) {
  const double most = tolerance * (std::min(a.width, b.width) + std::min(a.height, b.height)) * 0.5;
  return std::abs(a.x - b.x) <= most && std::abs(a.y - b.y) <= most &&
         std::abs(a.right() - b.right()) <= most && std::abs(a.bottom() - b.bottom()) <= most;
}

/// Takes one connected component out of `boxes`.
std::vector<Rect> take_cluster(std::vector<Rect>& boxes) {
  std::vector<Rect> cluster{boxes.back()};
  boxes.pop_back();
  for (std::size_t i = 0; i < cluster.size(); ++i) {
    const auto joining = std::partition(boxes.begin(), boxes.end(),
                                        [&](Rect box) { return !linked(cluster[i], box); });
    cluster.insert(cluster.end(), joining, boxes.end());
    boxes.erase(joining, boxes.end());
  }
  return cluster;
}

Face mean_of(const std::vector<Rect>& cluster) {
  const auto count = static_cast<float>(cluster.size());
  Rect mean;
  for (const auto field : {&Rect::x, &Rect::y, &Rect::width, &Rect::height}) {
    int total = 0;
    for (const Rect& box : cluster) total += box.*field;
    mean.*field = static_cast<int>(std::lrint(static_cast<float>(total) * (1 / count)));
  }
  return {mean, count};
}

bool yields_to(const Face& face, const Face& other) {
  const Rect p = face.box;
  const Rect q = other.box;
  const long across = std::lrint(tolerance * q.width);
  const long down = std::lrint(tolerance * q.height);
  return p.x >= q.x - across && p.y >= q.y - down && p.right() <= q.right() + across &&
         p.bottom() <= q.bottom() + down &&
         (other.score > std::max(3.0F, face.score) || face.score < 3);
}

}  // namespace

std::vector<Face> group_boxes(const std::vector<Rect>& boxes, int neighbors) {
  std::vector<Face> faces;
  if (neighbors == 0) {
    for (const Rect& box : boxes) faces.push_back({box, 1});
    return faces;
  }
  std::vector<Face> means;
  for (std::vector<Rect> left = boxes; !left.empty();) {
    const std::vector<Rect> cluster = take_cluster(left);
    if (std::ssize(cluster) > neighbors) means.push_back(mean_of(cluster));
  }
  for (const Face& face : means) {
    const auto beats_it = [&](const Face& other) {
      return &other != &face && yields_to(face, other);
    };
    if (std::none_of(means.begin(), means.end(), beats_it)) faces.push_back(face);
  }
  return faces;
}

}  // namespace bifovea::reference
