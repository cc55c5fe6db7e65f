#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace bifovea::tracking {

/// A track, and something that it may be.
struct Pair {
  double cost;
  std::size_t track, other;
  friend auto operator<=>(const Pair&, const Pair&) = default;
};

/// For each of the others its track, if it gets one. The cheapest pairs are made first.
inline std::vector<std::optional<std::size_t>> pair_off(std::vector<Pair> pairs, std::size_t tracks,
                                                        std::size_t others) {
  std::sort(pairs.begin(), pairs.end());
  std::vector<std::optional<std::size_t>> chosen(others);
  std::vector<bool> is_taken(tracks);
  for (const Pair& pair : pairs) {
    if (is_taken[pair.track] || chosen[pair.other]) continue;
    is_taken[pair.track] = true;
    chosen[pair.other] = pair.track;
  }
  return chosen;
}

}  // namespace bifovea::tracking
