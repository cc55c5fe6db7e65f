#pragma once

#include <span>

#include "tracking/box.hpp"

namespace bifovea::tracking {

/// Finds the boxes that touch a box. It is a k-d tree over their four edges, and gives only the
/// most alike, so a search stays short whatever their shapes, even if all of them overlap.
class BoxIndex {
 public:
  struct Found {
    double distance;
    std::size_t index;
    friend auto operator<=>(const Found&, const Found&) = default;
  };
  static constexpr std::size_t most_found = 32;

  explicit BoxIndex(std::span<const Box> boxes);

  /// Those within `reach` of it, in no order. The result is valid until the next call.
  std::span<const Found> touching(const Box& box, double reach = 0);

 private:
  using Edges = std::array<double, 4>;
  struct Entry {
    Edges edges;
    std::size_t index;
  };
  /// The entries from `first` to `end`. Its halves are the next node and `second_half`.
  struct Node {
    Edges least, greatest;
    std::size_t first, end, second_half;
  };

  void add_node(std::size_t first, std::size_t end);
  void search(std::size_t at, const Edges& wanted, double reach);

  std::vector<Entry> entries_;
  std::vector<Node> nodes_;
  std::vector<Found> found_;  ///< A heap, with the farthest on top.
};

}  // namespace bifovea::tracking
