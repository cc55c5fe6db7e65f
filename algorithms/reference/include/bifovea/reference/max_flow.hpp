#pragma once

#include <bifovea/graphcut.hpp>

namespace bifovea::reference {

/// A grid graph that owns its planes: source, sink, then forward and backward along each axis.
struct Network {
  Network(Size size, int connectivity) : planes(2 + connectivity, HostImage<std::int32_t>(size)) {}

  [[nodiscard]] Size size() const { return planes[0].size(); }
  [[nodiscard]] int connectivity() const { return static_cast<int>(planes.size()) - 2; }

  enum { source, sink, right, left, down, up };
  std::vector<HostImage<std::int32_t>> planes;
  int slice_rows = 0;  ///< Of a volume, whose slices lie one below another.
};

struct MinimumCut {
  std::int64_t flow;
  HostImage<std::uint8_t> labels;
};

/// By shortest augmenting paths.
MinimumCut max_flow(const Network& network);

std::int64_t cut_cost(const Network& network, const HostImage<std::uint8_t>& labels);

}  // namespace bifovea::reference
