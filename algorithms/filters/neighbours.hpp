// Filters over any set of neighbours, in a time that grows with their number.
#pragma once

#include "filters/source.hpp"

namespace bifovea::filters {

/// The neighbours are its entries that are not 0, round the anchor (width / 2, height / 2). Its
/// sides are at most widest_window.
using Weights = HostImage<float>;

/// `offset`, plus each neighbour times its weight, row after row.
Pass weighted_sum(const Device& device, const ArrayShape& shape, const Weights& weights,
                  float offset, const Border& border);

Pass extreme_neighbour(const Device& device, const ArrayShape& shape, const Weights& weights,
                       Extreme extreme, const Border& border);

}  // namespace bifovea::filters
