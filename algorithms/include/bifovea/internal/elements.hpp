// The elements of a HostArray as numbers, whatever their type. It is slow, and is for samples,
// references and small results.
#pragma once

#include <functional>

#include <bifovea/array.hpp>

namespace bifovea::detail {

struct ElementPlace {
  int x, y, channel, z;
};

double element_at(const HostArray& array, ElementPlace place);

/// The array whose elements are value(place), rounded to nearest even and saturated.
HostArray array_of(const ArrayShape& shape, const std::function<double(ElementPlace)>& value);

}  // namespace bifovea::detail
