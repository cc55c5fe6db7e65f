#include "algorithms/faces/sparse_grouping.hpp"

#include "algorithms/faces/scales.hpp"

namespace bifovea::sparse {
namespace {

using faces::nearest;

constexpr int default_neighbors = FaceParameters{}.neighbors;
constexpr int weight_of_passing = votes_per_bit;
constexpr double most_distance = 0.3;  ///< From the leader, as a share of its box.
constexpr double most_ratio = 1.5;
constexpr double most_overlap = 0.4;  ///< As a share of the smaller box.

int nearest_turn(int degrees) {
  return degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees;
}

struct Group {
  Hit leader;
  int count = 0;
  double weight = 0;
  double x = 0, y = 0, scale = 0, turn = 0;  ///< Weighted sums; the turn is from the leader's roll.

  [[nodiscard]] bool takes(const Hit& hit, Size box) const {
    const double reach = most_distance * leader.scale;
    return std::abs(hit.x - leader.x) <= reach * box.width &&
           std::abs(hit.y - leader.y) <= reach * box.height &&
           hit.scale <= leader.scale * most_ratio && leader.scale <= hit.scale * most_ratio;
  }

  void add(const Hit& hit) {
    const double own = hit.margin + weight_of_passing;
    ++count;
    weight += own;
    x += own * hit.x;
    y += own * hit.y;
    scale += own * hit.scale;
    turn += own * nearest_turn(hit.roll - leader.roll);
  }

  [[nodiscard]] Face face(Size box) const {
    const double width = box.width * scale / weight;
    const double height = box.height * scale / weight;
    return {{nearest(x / weight - width / 2), nearest(y / weight - height / 2), nearest(width),
             nearest(height)},
            static_cast<float>(weight / votes_per_bit),
            static_cast<float>(nearest_turn(leader.roll + nearest(turn / weight)))};
  }
};

bool overlap(Rect a, Rect b) {
  const Size shared{std::min(a.right(), b.right()) - std::max(a.x, b.x),
                    std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y)};
  return shared.width > 0 && shared.height > 0 &&
         shared.area() > most_overlap * std::min(a.size().area(), b.size().area());
}

}  // namespace

std::vector<Face> group_hits(std::vector<Hit> hits, const Model& model, int neighbors) {
  std::ranges::stable_sort(hits, std::greater{}, &Hit::margin);
  std::vector<Group> groups;
  for (const Hit& hit : hits) {
    const auto takes = [&](const Group& group) { return group.takes(hit, model.box); };
    const auto group = neighbors == 0 ? groups.end() : std::ranges::find_if(groups, takes);
    (group == groups.end() ? groups.emplace_back(Group{hit}) : *group).add(hit);
  }

  std::ranges::stable_sort(groups, std::greater{}, &Group::weight);
  const double least_weight = 1.0 * model.least_score * neighbors / default_neighbors;
  std::vector<Face> found;
  for (const Group& group : groups) {
    if (group.count <= neighbors || group.weight < least_weight) continue;
    const Face face = group.face(model.box);
    const auto covers = [&](const Face& stronger) { return overlap(stronger.box, face.box); };
    if (neighbors == 0 || std::ranges::none_of(found, covers)) found.push_back(face);
  }
  return found;
}

}  // namespace bifovea::sparse
