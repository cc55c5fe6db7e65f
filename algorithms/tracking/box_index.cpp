#include "tracking/box_index.hpp"

#include <limits>

namespace bifovea::tracking {
namespace {

using Edges = std::array<double, 4>;

constexpr std::size_t most_in_a_leaf = 24;
constexpr double out_of_touch = std::numeric_limits<double>::infinity();

Edges edges_of(const Box& box) {
  return {box.low[0], box.low[1], box.high[0], box.high[1]};
}

/// To the nearest box whose edges lie between these.
double distance_to(const Edges& wanted, double reach, const Edges& least, const Edges& greatest) {
  if (least[0] > wanted[2] + reach || least[1] > wanted[3] + reach ||
      greatest[2] < wanted[0] - reach || greatest[3] < wanted[1] - reach) {
    return out_of_touch;
  }
  double distance = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i)
    distance += std::max({least[i] - wanted[i], wanted[i] - greatest[i], 0.0});
  return distance;
}

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) {
  entries_.reserve(boxes.size());
  for (const Box& box : boxes) entries_.push_back({edges_of(box), entries_.size()});
  if (!boxes.empty()) add_node(0, boxes.size());
  found_.reserve(most_found + 1);
}

void BoxIndex::add_node(std::size_t first, std::size_t end) {
  const auto own = std::span(entries_).subspan(first, end - first);
  Node node{own[0].edges, own[0].edges, first, end, 0};
  for (const Entry& entry : own) {
    for (std::size_t i = 0; i < entry.edges.size(); ++i) {
      node.least[i] = std::min(node.least[i], entry.edges[i]);
      node.greatest[i] = std::max(node.greatest[i], entry.edges[i]);
    }
  }
  const std::size_t at = nodes_.size();
  nodes_.push_back(node);
  if (own.size() <= most_in_a_leaf) return;

  const int widest =
      std::ranges::max({0, 1, 2, 3}, {}, [&](int i) { return node.greatest[i] - node.least[i]; });
  std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {}, [&](const Entry& entry) {
    return std::pair(entry.edges[widest], entry.index);
  });
  add_node(first, first + own.size() / 2);
  nodes_[at].second_half = nodes_.size();
  add_node(first + own.size() / 2, end);
}

std::span<const BoxIndex::Found> BoxIndex::touching(const Box& box, double reach) {
  found_.clear();
  if (!nodes_.empty()) search(0, edges_of(box), reach);
  return found_;
}

void BoxIndex::search(std::size_t at, const Edges& wanted, double reach) {
  const auto farthest = [&] {
    return found_.size() < most_found ? out_of_touch : found_[0].distance;
  };
  const Node& node = nodes_[at];
  if (node.second_half == 0) {
    for (const Entry& entry : std::span(entries_).subspan(node.first, node.end - node.first)) {
      const double distance = distance_to(wanted, reach, entry.edges, entry.edges);
      if (!(distance < farthest())) continue;
      found_.push_back({distance, entry.index});
      std::push_heap(found_.begin(), found_.end());
      if (found_.size() <= most_found) continue;
      std::pop_heap(found_.begin(), found_.end());
      found_.pop_back();
    }
    return;
  }
  const auto half = [&](std::size_t index) {
    return std::pair(distance_to(wanted, reach, nodes_[index].least, nodes_[index].greatest),
                     index);
  };
  const auto [nearer, farther] = std::minmax({half(at + 1), half(node.second_half)});
  if (nearer.first < farthest()) search(nearer.second, wanted, reach);
  if (farther.first < farthest()) search(farther.second, wanted, reach);
}

}  // namespace bifovea::tracking
