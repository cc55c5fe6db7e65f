#pragma once

#include <bifovea/picture.hpp>
#include <vector>

namespace bifovea::test {

inline std::vector<int> samples_of(const Picture& picture) {
  return std::visit([](const auto& all) { return std::vector<int>(all.begin(), all.end()); },
                    picture.samples);
}

/// The mean absolute difference between samples; huge if the shapes differ.
inline double mean_difference(const Picture& a, const Picture& b) {
  if (a.size != b.size || a.channels != b.channels) return 1e9;
  const std::vector<int> first = samples_of(a);
  const std::vector<int> second = samples_of(b);
  double sum = 0;
  for (std::size_t i = 0; i < first.size(); ++i) sum += std::abs(first[i] - second[i]);
  return sum / static_cast<double>(first.size());
}

}  // namespace bifovea::test
