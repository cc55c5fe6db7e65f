// Warps, maps and tensors: the operations that sample an image between its pixels.
#include <algorithm>
#include <array>
#include <cmath>

#include <bifovea/internal/geometry_plans.hpp>
#include <bifovea/reference/border.hpp>
#include <bifovea/reference/operations.hpp>

#include "blends.hpp"

namespace bifovea::reference::warp_references {
namespace {

using detail::array_of;
using detail::element_at;
using detail::ElementPlace;

float cubic_weight(int tap, double fraction) {
  const float away = std::abs(static_cast<float>(tap) - static_cast<float>(fraction));
  return tap == 0 || tap == 1 ? (1.25F * away - 2.25F) * away * away + 1
                              : ((-0.75F * away + 3.75F) * away - 6) * away + 3;
}

template <class Level>
float blend_sixteen(const Level& level, double across, double down) {
  float sum = 0;
  for (int i = 0; i < 16; ++i) {
    const int right = i % 4 - 1, lower = i / 4 - 1;
    const float weight = cubic_weight(lower, down) * cubic_weight(right, across);
    if (weight != 0) sum += static_cast<float>(level(right, lower)) * weight;
  }
  return sum;
}

/// Each pixel shows the position that `source_of` gives it, rounded to `bits` bits of fraction.
HostArray sampled(const Call& call, int bits,
                  const std::function<std::array<float, 2>(int, int)>& source_of) {
  const Bordered image(call);
  const auto interpolation = call.get<std::string>("interpolation");
  const ElementType element = call.input().pixel.element;
  const Size size = call.input().size;
  const bool has_constant_border = call.get<std::string>("border") == "constant";
  const double steps = interpolation == "nearest" ? 1 : 1 << bits;
  const auto rounded = [&](double position) {
    constexpr double farthest = 1 << 19;
    return std::nearbyint(steps *
                          (position > -farthest ? std::min(position, farthest) : -farthest)) /
           steps;
  };
  return array_of(call.results[0], [&](ElementPlace at) -> double {
    const std::array<float, 2> source = source_of(at.x, at.y);
    const double x = rounded(source[0]), y = rounded(source[1]);
    const auto left = static_cast<int>(std::floor(x)), top = static_cast<int>(std::floor(y));
    const auto level = [&](int right, int down) {
      return image(left + right, top + down, at.channel);
    };
    if (interpolation == "nearest") return level(0, 0);
    const bool is_linear = interpolation == "linear";
    const bool is_outside = left < -1 || top < -1 || left >= size.width || top >= size.height;
    if (is_linear && has_constant_border && is_outside) return level(0, 0);
    if (is_linear && element == ElementType::u8 && bits <= 11)
      return std::floor(blend_four<double>(level, x - left, y - top) + 0.5);
    const float value = is_linear ? blend_four<float>(level, x - left, y - top)
                                  : blend_sixteen(level, x - left, y - top);
    return kind_of(element) == 'f' ? value : std::floor(value + 0.5F);
  });
}

std::vector<HostArray> warped(const Call& call) {
  const auto matrix =
      geometry::warp_matrix(call.get<NumberRows>("matrix"), call.get<bool>("inverse"));
  return {sampled(call, call.input().pixel.element == ElementType::u8 ? 11 : 23, [&](int x, int y) {
    const auto row = [&](int first) {
      return matrix[first] * static_cast<float>(x) +
             (matrix[first + 1] * static_cast<float>(y) + matrix[first + 2]);
    };
    const float scale = matrix[6] != 0 || matrix[7] != 0 ? newton_reciprocal(row(6)) : 1;
    return std::array{row(0) * scale, row(3) * scale};
  })};
}

std::vector<HostArray> remapped(const Call& call) {
  return {sampled(call, call.get<std::string>("precision") == "fine" ? 15 : 5, [&](int x, int y) {
    return std::array{static_cast<float>(element_at(call.arrays[1], {x, y, 0, 0})),
                      static_cast<float>(element_at(call.arrays[1], {x, y, 1, 0}))};
  })};
}

Rect box_of(const Call& call, int crop) {
  const auto boxes = call.get<std::optional<NumberRows>>("boxes");
  if (!boxes) return {0, 0, call.input().size.width, call.input().size.height};
  const std::vector<double>& row = (*boxes)[crop];
  const auto whole = [&](int i) { return static_cast<int>(std::lrint(row[row.size() - 4 + i])); };
  return {whole(0), whole(1), whole(2), whole(3)};
}

Rect centred_in(Size size, Rect box) {
  const auto scaled = [](double side, double to, double from) {
    return std::max(static_cast<int>(std::floor(side * to / from + 0.5)), 1);
  };
  const int width = std::min(scaled(box.width, size.height, box.height), size.width);
  const int height = std::min(scaled(box.height, size.width, box.width), size.height);
  return {(size.width - width) / 2, (size.height - height) / 2, width, height};
}

/// The pixel before pixel `at` of `made`, among `length`, and the fraction of the way to the next.
std::pair<int, float> place_among(int length, int at, int made) {
  const std::int64_t whole = 2 * std::int64_t{made};
  const auto position =
      std::clamp<std::int64_t>((2 * std::int64_t{at} + 1) * length - made, 0, (length - 1) * whole);
  return {static_cast<int>(position / whole),
          static_cast<float>(position % whole) * newton_reciprocal(static_cast<float>(whole))};
}

std::vector<HostArray> tensor(const Call& call) {
  const auto size = call.get<Size>("size");
  const ArrayShape& image = call.input();
  const double white = image.pixel.element == ElementType::u8    ? 255
                       : image.pixel.element == ElementType::u16 ? 65535
                                                                 : 1;
  const auto means = call.get<NumberRows>("mean"), deviations = call.get<NumberRows>("std");
  const auto fill = call.get<float>("border_value");
  const auto letterbox = call.get<bool>("letterbox");
  std::vector<Rect> boxes(call.results[0].depth);
  for (int crop = 0; crop < call.results[0].depth; ++crop) boxes[crop] = box_of(call, crop);
  const auto level_at = [&](Rect box, int x, int y, int channel) {
    const Rect inner = letterbox ? centred_in(size, box) : Rect{0, 0, size.width, size.height};
    if (x < inner.x || y < inner.y || x >= inner.x + inner.width || y >= inner.y + inner.height)
      return fill;
    const auto across = place_among(box.width, x - inner.x, inner.width);
    const auto down = place_among(box.height, y - inner.y, inner.height);
    const auto level = [&](int right, int lower) -> double {
      const int column = box.x + across.first + right, row = box.y + down.first + lower;
      if (column < 0 || row < 0 || column >= image.size.width || row >= image.size.height)
        return fill;
      return element_at(call.arrays[0], {column, row, channel, 0});
    };
    return blend_four<float>(level, across.second, down.second);
  };
  return {array_of(call.results[0], [&](ElementPlace at) {
    const int channel = at.y / size.height;
    const auto own = [&](const NumberRows& rows) {
      return rows[channel % rows.size()][channel % rows[0].size()];
    };
    return level_at(boxes[at.z], at.x, at.y % size.height, channel) *
               static_cast<float>(1 / (white * own(deviations))) +
           static_cast<float>(-own(means) / own(deviations));
  })};
}

}  // namespace

std::vector<Reference> describe() {
  return {{"warp", warped}, {"remap", remapped}, {"to_tensor", tensor}};
}

}  // namespace bifovea::reference::warp_references
