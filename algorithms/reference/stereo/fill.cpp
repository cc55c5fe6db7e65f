#include <algorithm>
#include <array>
#include <vector>

#include <bifovea/reference/semi_global.hpp>

namespace bifovea::reference {
namespace {

/// The value that its own row gives a pixel: `invalid` if the row has none.
int bridged(const Disparities& disparities, int x, int y, int invalid) {
  const int width = disparities.size().width;
  int start = x;
  int end = x;
  while (start >= 0 && disparities(start, y) == invalid) --start;
  while (end < width && disparities(end, y) == invalid) ++end;
  if (start < 0) return end < width ? disparities(end, y) : invalid;
  if (end == width || start == end) return disparities(start, y);

  const int first = disparities(start, y);
  const int last = disparities(end, y);
  if (disparity_scale * (end - start - 1) <= 3 * std::abs(last - first))
    return std::min(first, last);
  return first + (last - first) * (x - start) / (end - start);
}

}  // namespace

Disparities fill_disparities(const Disparities& disparities, std::int16_t invalid) {
  const auto [width, height] = disparities.size();
  Disparities rows(disparities.size());
  std::vector<int> rows_with_values;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      rows(x, y) = static_cast<std::int16_t>(bridged(disparities, x, y, invalid));
    }
    if (rows(0, y) != invalid) rows_with_values.push_back(y);
  }
  if (rows_with_values.empty()) {
    return Disparities(disparities.size(), static_cast<std::int16_t>(invalid + disparity_scale));
  }

  Disparities filled = disparities;
  for (int y = 0; y < height; ++y) {
    const int centre =
        std::ranges::min(rows_with_values, {}, [&](int row) { return std::abs(row - y); });
    for (int x = 0; x < width; ++x) {
      if (disparities(x, y) != invalid) continue;
      std::array<std::int16_t, 9> column{};
      for (int i = 0; i < 9; ++i) {
        column[i] = rows(x, std::clamp(centre + i - 4, 0, height - 1));
        if (column[i] == invalid) column[i] = rows(x, centre);
      }
      std::ranges::sort(column);
      filled(x, y) = column[4];
    }
  }
  return filled;
}

}  // namespace bifovea::reference
