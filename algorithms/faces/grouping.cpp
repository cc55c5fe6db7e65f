#include "faces/grouping.hpp"

#include "faces/clusters.hpp"
#include "faces/place_index.hpp"
#include "faces/scales.hpp"

namespace bifovea::faces {
namespace {

struct Totals {
  std::int64_t x = 0, y = 0, width = 0, height = 0;
  double score = 0, roll = 0;
  int count = 0;
};

struct Cluster {
  Face face;
  int count;
};

std::vector<Totals> total_by_cluster(std::span<const Face> windows) {
  const std::vector<int> clusters = cluster_boxes(windows);
  std::vector<Totals> all(*std::max_element(clusters.begin(), clusters.end()) + 1);
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const auto& [box, score, roll] = windows[i];
    Totals& totals = all[clusters[i]];
    totals.x += box.x;
    totals.y += box.y;
    totals.width += box.width;
    totals.height += box.height;
    totals.score += score;
    totals.roll += roll;
    ++totals.count;
  }
  return all;
}

Cluster mean_of(const Totals& totals) {
  const float share = 1.0F / static_cast<float>(totals.count);
  const auto mean = [&](std::int64_t total) { return nearest(static_cast<float>(total) * share); };
  return {{{mean(totals.x), mean(totals.y), mean(totals.width), mean(totals.height)},
           static_cast<float>(totals.score),
           static_cast<float>(totals.roll / totals.count)},
          totals.count};
}

Rect with_slack(Rect box) {
  const int across = (box.width + 2) / 5;
  const int down = (box.height + 2) / 5;
  return {box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down};
}

bool swallows(const Cluster& outer, const Cluster& inner) {
  if (inner.count >= 3 && outer.count <= inner.count) return false;
  const Rect around = with_slack(outer.face.box);
  const Rect box = inner.face.box;
  return box.x >= around.x && box.right() <= around.right() && box.y >= around.y &&
         box.bottom() <= around.bottom();
}

}  // namespace

std::vector<Face> group_windows(std::span<const Face> windows, int neighbors) {
  if (neighbors == 0 || windows.empty()) return {windows.begin(), windows.end()};
  std::vector<Cluster> clusters;
  for (const Totals& totals : total_by_cluster(windows)) {
    if (totals.count > neighbors) clusters.push_back(mean_of(totals));
  }
  Size extent;
  for (const auto& [face, count] : clusters)
    extent = {std::max(extent.width, face.box.x), std::max(extent.height, face.box.y)};
  PlaceIndex index(extent);
  for (std::size_t i = 0; i < clusters.size(); ++i) index.add(with_slack(clusters[i].face.box), i);
  std::vector<Face> faces;
  for (const Cluster& cluster : clusters) {
    const bool swallowed =
        std::ranges::any_of(index.at(cluster.face.box.x, cluster.face.box.y), [&](int other) {
          return &clusters[other] != &cluster && swallows(clusters[other], cluster);
        });
    if (!swallowed) faces.push_back(cluster.face);
  }
  return faces;
}

}  // namespace bifovea::faces
