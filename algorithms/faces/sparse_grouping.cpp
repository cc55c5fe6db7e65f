#include "faces/sparse_grouping.hpp"

#include <bit>
#include <numeric>

#include "faces/place_index.hpp"
#include "faces/scales.hpp"

namespace bifovea::sparse {
namespace {

using faces::nearest;
using faces::PlaceIndex;

constexpr int default_neighbors = FaceParameters{}.neighbors;
constexpr double most_distance = 0.3;  ///< From the leader, as a share of its box.
constexpr double most_ratio = 1.5;
constexpr double most_overlap = 0.4;  ///< As a share of the smaller box.

struct Group {
  explicit Group(const Hit& first) : leader(first) { add(first); }

  Hit leader;
  int count = 0;
  double weight = 0;
  double x = 0, y = 0, scale = 0, turn = 0;  ///< Weighted sums; the turn is from the leader's roll.

  [[nodiscard]] bool takes(const Hit& hit, Size box) const {
    const double reach = most_distance * leader.scale;
    // One comparison, since a branch for each would often be mispredicted.
    return std::max({std::abs(hit.x - leader.x) - reach * box.width,
                     std::abs(hit.y - leader.y) - reach * box.height,
                     hit.scale - leader.scale * most_ratio,
                     leader.scale - hit.scale * most_ratio}) <= 0;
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

/// By radix: a sort by comparison would take half as long as the scan.
std::vector<std::uint32_t> strongest_first(std::span<const Hit> hits) {
  constexpr int digit_bits = 11;
  constexpr std::uint64_t digits = 1 << digit_bits;
  std::vector<std::uint32_t> order(hits.size());
  std::vector<std::uint32_t> next(hits.size());
  std::vector<std::uint64_t> keys(hits.size());
  std::iota(order.begin(), order.end(), 0U);
  const auto sort_by = [&](const auto& key_of) {
    std::ranges::transform(hits, keys.begin(), key_of);
    std::uint64_t varying = 0;
    for (const std::uint64_t key : keys) varying |= key ^ keys[0];
    while (varying != 0) {
      const int shift = std::countr_zero(varying);
      varying &= ~((digits - 1) << shift);
      std::array<std::uint32_t, digits> places{};
      for (const std::uint64_t key : keys) ++places[(key >> shift) % digits];
      std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
      for (const std::uint32_t i : order) next[places[(keys[i] >> shift) % digits]++] = i;
      order.swap(next);
    }
  };
  sort_by([](const Hit& hit) { return hit.rank; });
  sort_by([](const Hit& hit) { return ~static_cast<std::uint64_t>(hit.margin); });
  return order;
}

std::vector<Group> gather(std::span<const Hit> hits, Size photo, Size box) {
  std::vector<Group> groups;
  PlaceIndex index(photo);
  for (const std::uint32_t next : strongest_first(hits)) {
    const Hit& hit = hits[next];
    const auto x = static_cast<int>(hit.x);
    const auto y = static_cast<int>(hit.y);
    const std::vector<int>& near = index.at(x, y);
    const auto taker = std::ranges::find_if(near, [&](int i) { return groups[i].takes(hit, box); });
    if (taker != near.end()) {
      groups[*taker].add(hit);
      continue;
    }
    const int reach = static_cast<int>(most_distance * hit.scale * window_side) + 2;
    index.add({x - reach, y - reach, 2 * reach, 2 * reach}, groups.size());
    groups.emplace_back(hit);
  }
  return groups;
}

}  // namespace

std::vector<Face> group_hits(std::span<const Hit> hits, Size photo, const Model& model,
                             int neighbors) {
  std::vector<Face> found;
  if (neighbors == 0) {
    for (const Hit& hit : hits) found.push_back(Group(hit).face(model.box));
    return found;
  }
  std::vector<Group> groups = gather(hits, photo, model.box);
  std::ranges::stable_sort(groups, std::greater{}, &Group::weight);
  const double least_weight = 1.0 * model.least_score * neighbors / default_neighbors;
  PlaceIndex index(photo);
  for (const Group& group : groups) {
    if (group.count <= neighbors || group.weight < least_weight) continue;
    const Face face = group.face(model.box);
    bool covered = false;
    index.visit_lists(face.box, [&](const std::vector<int>& stronger) {
      for (const int i : stronger) covered = covered || overlap(found[i].box, face.box);
    });
    if (covered) continue;
    index.add(face.box, found.size());
    found.push_back(face);
  }
  return found;
}

}  // namespace bifovea::sparse
