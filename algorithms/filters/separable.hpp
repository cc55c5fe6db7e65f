// Filters along the rows and then the columns. Both kinds give the same bits.
#pragma once

#include "filters/source.hpp"

namespace bifovea::filters {

using Taps = std::vector<float>;

struct SeparableTaps {
  Taps rows, columns;

  /// Throws a ParameterError unless each has an odd number of finite taps, and not too many.
  void validate() const;
};

/// In one launch if the taps are few, and else as two_pass_filter.
Pass separable_filter(const Device& device, const ArrayShape& shape, const SeparableTaps& taps,
                      const Border& border);

/// Through `between`, which is float32 of the same shape. Its result may be its input.
Pass two_pass_filter(const Device& device, const ArrayShape& shape, const SeparableTaps& taps,
                     const Border& border, const DeviceArray& between);

}  // namespace bifovea::filters
