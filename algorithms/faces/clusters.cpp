// Comparing all pairs of a crowd's windows would take several times as long as the scan. So boxes
// of one size are first bundled around an anchor, and then only bundles that lie close are
// compared.
#include "faces/clusters.hpp"

#include <numeric>
#include <utility>

namespace bifovea::faces {
namespace {

constexpr int none = -1;

/// The most that the edges of linked boxes differ.
int reach(Size a, Size b) {
  return (std::min(a.width, b.width) + std::min(a.height, b.height)) / 10;
}

/// Boxes of one size, by the range of their top-left corners.
struct Spread {
  Size size;
  int left, right, top, bottom;

  explicit Spread(Rect box)
      : size(box.size()), left(box.x), right(box.x), top(box.y), bottom(box.y) {}

  void add(Rect box) {
    left = std::min(left, box.x);
    right = std::max(right, box.x);
    top = std::min(top, box.y);
    bottom = std::max(bottom, box.y);
  }
};

/// For two single boxes, whether they are linked; else whether any two might be.
bool may_link(const Spread& a, const Spread& b) {
  const int most = reach(a.size, b.size);
  const auto along = [&](int least_shift, int most_shift, int growth) {
    return std::max(least_shift, -most - std::min(growth, 0)) <=
           std::min(most_shift, most - std::max(growth, 0));
  };
  return along(b.left - a.right, b.right - a.left, b.size.width - a.size.width) &&
         along(b.top - a.bottom, b.bottom - a.top, b.size.height - a.size.height);
}

/// Boxes that are all linked to their anchor.
struct Bundle {
  Rect anchor;
  Spread spread;
  int newest;
};

class Bundles {
 public:
  explicit Bundles(std::span<const Face> windows) : windows_(windows), older_(windows.size()) {
    std::size_t first_open = 0;
    for (int i = 0; i < std::ssize(windows); ++i) {
      const Rect box = windows[i].box;
      const int most = reach(box.size(), box.size());
      const auto is_level = [&](const Bundle& bundle) {
        return bundle.anchor.size() == box.size() && std::abs(box.y - bundle.anchor.y) <= most;
      };
      while (first_open < all.size() && !is_level(all[first_open])) ++first_open;
      auto home = std::find_if(all.begin() + first_open, all.end(), [&](const Bundle& bundle) {
        return std::abs(box.x - bundle.anchor.x) <= most && is_level(bundle);
      });
      if (home == all.end()) home = all.insert(home, {box, Spread(box), none});
      home->spread.add(box);
      older_[i] = std::exchange(home->newest, i);
    }
  }

  [[nodiscard]] int older(int window) const { return older_[window]; }

  [[nodiscard]] bool linked(const Bundle& a, const Bundle& b) const {
    for (int i = a.newest; i != none; i = older_[i]) {
      const Spread one(windows_[i].box);
      if (!may_link(one, b.spread)) continue;
      for (int j = b.newest; j != none; j = older_[j]) {
        if (may_link(one, Spread(windows_[j].box))) return true;
      }
    }
    return false;
  }

  std::vector<Bundle> all;

 private:
  std::span<const Face> windows_;
  std::vector<int> older_;
};

int find_root(std::vector<int>& parents, int node) {
  while (parents[node] != node) node = parents[node] = parents[parents[node]];
  return node;
}

}  // namespace

std::vector<int> cluster_boxes(std::span<const Face> windows) {
  Bundles bundles(windows);
  std::vector<Bundle>& all = bundles.all;
  std::sort(all.begin(), all.end(),
            [](const Bundle& a, const Bundle& b) { return a.spread.left < b.spread.left; });

  const int count = static_cast<int>(all.size());
  std::vector<int> parents(count);
  std::iota(parents.begin(), parents.end(), 0);
  for (int i = 0; i < count; ++i) {
    const Spread& spread = all[i].spread;
    const int most = reach(spread.size, spread.size);
    for (int j = i + 1; j < count && all[j].spread.left <= spread.right + most; ++j) {
      const Spread& near = all[j].spread;
      if (std::max(near.top - spread.bottom, spread.top - near.bottom) > most) continue;
      const int root = find_root(parents, i);
      const int other = find_root(parents, j);
      if (root == other || !may_link(spread, near)) continue;
      if (bundles.linked(all[i], all[j])) parents[other] = root;
    }
  }

  std::vector<int> numbers(count, none);
  std::vector<int> clusters(windows.size());
  int next_number = 0;
  for (int i = 0; i < count; ++i) {
    int& number = numbers[find_root(parents, i)];
    if (number == none) number = next_number++;
    for (int j = all[i].newest; j != none; j = bundles.older(j)) clusters[j] = number;
  }
  return clusters;
}

}  // namespace bifovea::faces
