// Statistics, regions and contours.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include <bifovea/measurements.hpp>
#include <bifovea/reference/operations.hpp>

namespace bifovea::reference::table_references {
namespace {

using detail::element_at;
using Pixels = std::vector<PixelPosition>;

Pixels every_pixel(Size size) {
  Pixels all;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) all.push_back({x, y});
  }
  return all;
}

/// It is 0 beyond the image.
double value_at(const HostArray& image, int x, int y, int channel = 0) {
  const Size size = image.shape().size;
  const bool is_inside = x >= 0 && y >= 0 && x < size.width && y < size.height;
  return is_inside ? element_at(image, {x, y, channel, 0}) : 0;
}

void add_row(ResultTable& table, const std::map<std::string, double>& row) {
  for (const auto& [name, value] : row) table.columns[name].push_back(value);
}

std::map<std::string, double> intensities(const HostArray& image, int channel,
                                          const Pixels& pixels) {
  std::vector<double> values;
  for (const auto [x, y] : pixels) values.push_back(value_at(image, x, y, channel));
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  const double none = std::numeric_limits<double>::quiet_NaN();
  if (values.empty())
    return {{"min", none}, {"max", none}, {"mean", none}, {"std", none}, {"sum", 0}};
  const auto count = static_cast<double>(values.size());
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  double squares = 0;
  for (const double value : values) squares += (value - sum / count) * (value - sum / count);
  return {{"min", std::ranges::min(values)},
          {"max", std::ranges::max(values)},
          {"mean", sum / count},
          {"std", std::sqrt(squares / count)},
          {"sum", sum}};
}

ResultTable statistics(const Call& call) {
  const Pixels pixels = every_pixel(call.input().size);
  ResultTable table{{}, call.input().pixel.channels};
  for (int channel = 0; channel < table.channels; ++channel) {
    const auto value = [&](PixelPosition at) {
      return value_at(call.arrays[0], at.x, at.y, channel);
    };
    auto row = intensities(call.arrays[0], channel, pixels);
    for (const std::string end : {"min", "max"}) {
      const auto first = std::ranges::find(pixels, row[end], value);
      row[end + "_x"] = first == pixels.end() ? -1 : first->x;
      row[end + "_y"] = first == pixels.end() ? -1 : first->y;
    }
    row["pixels"] = static_cast<double>(std::ranges::count_if(
        pixels, [](double it) { return std::isfinite(it); }, value));
    add_row(table, row);
  }
  return table;
}

/// Each pixel of the outline counts by which of its neighbours are on the outline too.
double perimeter_of(const HostArray& labels, double label, const Pixels& pixels) {
  const auto has = [&](int x, int y) { return value_at(labels, x, y) == label; };
  const auto outline = [&](int x, int y) {
    return has(x, y) && !(has(x - 1, y) && has(x + 1, y) && has(x, y - 1) && has(x, y + 1)) ? 1 : 0;
  };
  using Neighbours = std::pair<int, int>;
  double length = 0;
  for (const auto [x, y] : pixels) {
    if (outline(x, y) == 0) continue;
    const Neighbours near{
        outline(x - 1, y) + outline(x + 1, y) + outline(x, y - 1) + outline(x, y + 1),
        outline(x - 1, y - 1) + outline(x + 1, y - 1) + outline(x - 1, y + 1) +
            outline(x + 1, y + 1)};
    if ((near.first == 2 || near.first == 3) && near.second <= 2) length += 1;
    if (near == Neighbours{0, 2} || near == Neighbours{1, 3}) length += std::numbers::sqrt2;
    if (near == Neighbours{1, 1} || near == Neighbours{1, 2})
      length += (1 + std::numbers::sqrt2) / 2;
  }
  return length;
}

std::map<std::string, double> shape_of(const Pixels& pixels) {
  const auto [leftmost, rightmost] = std::ranges::minmax(pixels, {}, &PixelPosition::x);
  const int left = leftmost.x, top = pixels.front().y;
  const auto area = static_cast<double>(pixels.size());
  double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
  for (const PixelPosition pixel : pixels) {
    const double right = pixel.x - left, down = pixel.y - top;
    x += right;
    y += down;
    xx += right * right;
    xy += right * down;
    yy += down * down;
  }
  const double a = (area * xx - x * x) / (area * area), b = (area * xy - x * y) / (area * area),
               c = (area * yy - y * y) / (area * area);
  const double spread = std::sqrt((a - c) * (a - c) + 4 * b * b);
  const double major = (a + c + spread) / 2, minor = major > 0 ? (a * c - b * b) / major : 0;
  return {{"x", left},
          {"y", top},
          {"w", rightmost.x - left + 1},
          {"h", pixels.back().y - top + 1},
          {"area", area},
          {"cx", left + x / area},
          {"cy", top + y / area},
          {"major_axis", 4 * std::sqrt(major)},
          {"minor_axis", 4 * std::sqrt(std::max(minor, 0.0))},
          {"eccentricity", major > 0 ? std::sqrt(spread / major) : 0},
          {"orientation", spread == 0 ? -std::numbers::pi / 4 : std::atan2(2 * b, c - a) / 2}};
}

ResultTable regions(const Call& call) {
  std::map<double, Pixels> by_label;
  for (const PixelPosition pixel : every_pixel(call.input().size)) {
    if (const double label = value_at(call.arrays[0], pixel.x, pixel.y); label > 0)
      by_label[label].push_back(pixel);
  }
  ResultTable table{{}, call.inputs.back().pixel.channels};
  const int channels = call.arrays.size() > 1 ? table.channels : 0;
  const auto add_region = [&](double label, const Pixels& pixels) {
    add_row(table, shape_of(pixels));
    add_row(table, {{"label", label}, {"perimeter", perimeter_of(call.arrays[0], label, pixels)}});
    for (int channel = 0; channel < channels; ++channel)
      add_row(table, intensities(call.arrays[1], channel, pixels));
  };
  // So that a table with no rows has its columns.
  add_region(1, {{0, 0}});
  for (auto& column : table.columns) column.second.clear();
  for (const auto& [label, pixels] : by_label) add_region(label, pixels);
  return table;
}

/// The clear pixels that a 4-connected path of such joins to the edge.
HostImage<std::uint8_t> outside_of(const HostArray& mask) {
  const Size size = mask.shape().size;
  HostImage<std::uint8_t> outside(size);
  Pixels pending = every_pixel(size);
  std::erase_if(pending, [&](PixelPosition at) {
    return at.x > 0 && at.y > 0 && at.x < size.width - 1 && at.y < size.height - 1;
  });
  while (!pending.empty()) {
    const auto [x, y] = pending.back();
    pending.pop_back();
    if (x < 0 || y < 0 || x >= size.width || y >= size.height) continue;
    if (outside(x, y) != 0 || value_at(mask, x, y) != 0) continue;
    outside(x, y) = 1;
    pending.insert(pending.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
  }
  return outside;
}

/// Follows the cracks between pixels from the first pixel's left side, with the mask on its left.
/// It marks the pixels whose left sides it passes.
Pixels outline_from(const HostArray& mask, PixelPosition first, HostImage<std::uint8_t>& passed) {
  constexpr PixelPosition down{0, 1};
  Pixels pixels{first};
  PixelPosition at = first, heading = down;
  do {
    if (heading == down) passed(at.x, at.y) = 1;
    const PixelPosition right{-heading.y, heading.x}, ahead{at.x + heading.x, at.y + heading.y};
    if (value_at(mask, ahead.x + right.x, ahead.y + right.y) != 0) {
      pixels.push_back(at = {ahead.x + right.x, ahead.y + right.y});
      heading = right;
    } else if (value_at(mask, ahead.x, ahead.y) != 0) {
      pixels.push_back(at = ahead);
    } else {
      heading = {-right.x, -right.y};
    }
  } while (at != first || heading != down);
  if (pixels.size() > 1) pixels.pop_back();
  return pixels;
}

ResultTable contours(const Call& call) {
  const HostArray& mask = call.arrays[0];
  const HostImage<std::uint8_t> outside = outside_of(mask);
  HostImage<std::uint8_t> passed(call.input().size);
  ResultTable table{{{"contour", {}}, {"x", {}}, {"y", {}}}};
  double number = 0;
  for (const auto [x, y] : every_pixel(call.input().size)) {
    if (value_at(mask, x, y) == 0 || passed(x, y) != 0 || (x > 0 && outside(x - 1, y) == 0))
      continue;
    const Pixels pixels = outline_from(mask, {x, y}, passed);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const PixelPosition before = pixels[i > 0 ? i - 1 : 0],
                          after = pixels[(i + 1) % pixels.size()];
      const bool is_straight =
          i > 0 && before.x + after.x == 2 * pixels[i].x && before.y + after.y == 2 * pixels[i].y;
      if (!is_straight || !call.get<bool>("corners_only"))
        add_row(table, {{"contour", number}, {"x", pixels[i].x}, {"y", pixels[i].y}});
    }
    ++number;
  }
  return table;
}

}  // namespace

std::vector<Reference> describe() {
  return {{.operation = "statistics", .tabulate = statistics},
          {.operation = "measure", .tabulate = regions},
          {.operation = "contours", .tabulate = contours}};
}

}  // namespace bifovea::reference::table_references
