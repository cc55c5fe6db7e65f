// Works on a thumbnail of the photo, in integers, so that every host gives the same marks.
#include <bifovea/subject.hpp>

#include <cmath>

namespace bifovea {
namespace {

using Plane = HostImage<std::int64_t>;

constexpr int thumbnail_side = 128;
constexpr std::int64_t full_score = 1024;

template <class Value>
Plane plane_of(Size size, const Value& value) {
  Plane plane(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) plane(x, y) = value(x, y);
  }
  return plane;
}

/// Of the part of `area` that lies within `size`.
template <class Value>
std::int64_t mean_over(Rect area, Size size, const Value& value) {
  std::int64_t sum = 0;
  std::int64_t count = 0;
  for (int y = std::max(area.y, 0); y < std::min(area.bottom(), size.height); ++y) {
    for (int x = std::max(area.x, 0); x < std::min(area.right(), size.width); ++x, ++count)
      sum += value(x, y);
  }
  return sum / std::max<std::int64_t>(count, 1);
}

Plane stretched(const Plane& plane) {
  const std::int64_t most = std::max<std::int64_t>(std::ranges::max(plane.pixels()), 1);
  return plane_of(plane.size(), [&](int x, int y) { return plane(x, y) * full_score / most; });
}

/// The least range of values that a path from the rim must cross (Zhang and others, 2015).
Plane barrier_distance(const Plane& values) {
  const auto [width, height] = values.size();
  Plane lowest = values;
  Plane highest = values;
  Plane distance = plane_of(values.size(), [&](int x, int y) {
    return x == 0 || y == 0 || x + 1 == values.size().width || y + 1 == values.size().height
               ? 0
               : full_score;
  });
  for (const int step : {1, -1, 1, -1}) {
    for (int i = 0; i < width * height; ++i) {
      const int at = step > 0 ? i : width * height - 1 - i;
      if (distance.pixels()[at] == 0) continue;
      for (const int before : {at - step, at - step * width}) {
        const std::int64_t low = std::min(lowest.pixels()[before], values.pixels()[at]);
        const std::int64_t high = std::max(highest.pixels()[before], values.pixels()[at]);
        if (high - low >= distance.pixels()[at]) continue;
        distance.data()[at] = high - low;
        lowest.data()[at] = low;
        highest.data()[at] = high;
      }
    }
  }
  return distance;
}

/// How far each colour is from those of a strip, in the strip's own standard deviations.
Plane contrast_with(const std::vector<Plane>& channels, Rect strip) {
  constexpr int least_variance = 25;
  const Size size = channels[0].size();
  Plane squares(size);
  for (const Plane& channel : channels) {
    const std::int64_t mean = mean_over(strip, size, channel);
    const auto square = [&](int x, int y) {
      return (channel(x, y) - mean) * (channel(x, y) - mean);
    };
    const std::int64_t variance = mean_over(strip, size, square) + least_variance;
    squares = plane_of(
        size, [&](int x, int y) { return squares(x, y) + full_score * square(x, y) / variance; });
  }
  return stretched(plane_of(
      size, [&](int x, int y) { return static_cast<std::int64_t>(std::sqrt(squares(x, y))); }));
}

/// The subject may reach one edge, so the largest of the four contrasts does not count.
Plane contrast_with_edges(const std::vector<Plane>& channels) {
  const auto [width, height] = channels[0].size();
  const int band = std::max(std::max(width, height) / 16, 1);
  const Plane top = contrast_with(channels, {0, 0, width, band});
  const Plane bottom = contrast_with(channels, {0, height - band, width, band});
  const Plane left = contrast_with(channels, {0, 0, band, height});
  const Plane right = contrast_with(channels, {width - band, 0, band, height});
  return stretched(plane_of(top.size(), [&](int x, int y) {
    return top(x, y) + bottom(x, y) + left(x, y) + right(x, y) -
           std::max({top(x, y), bottom(x, y), left(x, y), right(x, y)});
  }));
}

Plane subject_scores(const std::vector<Plane>& channels, const Plane& saliency) {
  const Size size = saliency.size();
  Plane barriers(size);
  for (const Plane& channel : channels) {
    const Plane own = barrier_distance(channel);
    barriers = plane_of(size, [&](int x, int y) { return barriers(x, y) + own(x, y); });
  }
  barriers = stretched(barriers);
  const Plane contrast = contrast_with_edges(channels);
  const auto off_centre = [](std::int64_t place, std::int64_t length) {
    return full_score * (2 * place + 1 - length) * (2 * place + 1 - length) / (length * length);
  };
  const Plane scores = plane_of(size, [&](int x, int y) {
    const std::int64_t central =
        2 * full_score - off_centre(x, size.width) - off_centre(y, size.height);
    return (barriers(x, y) + contrast(x, y)) * (255 + saliency(x, y)) * central * central;
  });
  return stretched(plane_of(size, [&](int x, int y) {
    return mean_over({x - 2, y - 2, 5, 5}, size, scores);
  }));
}

/// A face in a crowd is not the subject. One of a twelfth of the photo's shorter side is, and then
/// so is the chest below it.
void mark_people(std::span<const Face> faces, HostImage<Mark>& marks) {
  const Size size = marks.size();
  const auto paint = [&](Rect area, Mark over, Mark mark) {
    for (int y = std::max(area.y, 0); y < std::min(area.bottom(), size.height); ++y) {
      for (int x = std::max(area.x, 0); x < std::min(area.right(), size.width); ++x)
        marks(x, y) = marks(x, y) == over ? mark : marks(x, y);
    }
  };
  for (const Face& face : faces) {
    const auto [x, y, width, height] = face.box;
    if (12 * width < std::min(size.width, size.height)) continue;
    paint({x - width / 2, y - height, 2 * width, 2 * height}, Mark::background, Mark::none);
    paint({x - 3 * width / 2, y + height, 4 * width, size.height}, Mark::background, Mark::none);
    const bool is_upright = std::abs(face.roll) < 20;
    paint({x + width / 4, y + height / 4, width / 2, is_upright ? 2 * height : height / 2},
          Mark::none, Mark::object);
  }
}

}  // namespace

HostImage<Mark> guess_marks(HostView<const Rgb> photo, HostView<const std::uint8_t> saliency,
                            std::span<const Face> faces) {
  const Size size = detail::checked_image_size(photo.size());
  detail::require_size("the saliency map", saliency.size(), size);
  const int factor = detail::divide_up(std::max(size.width, size.height), thumbnail_side);
  const auto reduced = [&](const auto& value) {
    return plane_of({detail::divide_up(size.width, factor), detail::divide_up(size.height, factor)},
                    [&](int x, int y) {
                      return mean_over({x * factor, y * factor, factor, factor}, size, value);
                    });
  };
  const Plane scores =
      subject_scores({reduced([&](int x, int y) {
                        return (photo(x, y).red + photo(x, y).green + photo(x, y).blue) / 3;
                      }),
                      reduced([&](int x, int y) { return photo(x, y).red - photo(x, y).green; }),
                      reduced([&](int x, int y) {
                        return (photo(x, y).red + photo(x, y).green) / 2 - photo(x, y).blue;
                      })},
                     reduced(saliency));

  HostImage<Mark> marks(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const std::int64_t score = scores(x / factor, y / factor);
      marks(x, y) = score > full_score * 3 / 4 ? Mark::object
                    : score < full_score / 20  ? Mark::background
                                               : Mark::none;
    }
  }
  mark_people(faces, marks);
  const auto has = [&](Mark mark) {
    return std::ranges::find(marks.pixels(), mark) != marks.pixels().end();
  };
  return has(Mark::object) && has(Mark::background) ? marks : HostImage<Mark>(size);
}

}  // namespace bifovea
