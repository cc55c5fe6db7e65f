#include <bifovea/reference/depth.hpp>

#include <cmath>

namespace bifovea::reference {
namespace {

using Grey = HostImage<std::uint8_t>;

template <class Pixel>
bool holds(const HostImage<Pixel>& image, int x, int y) {
  return x >= 0 && y >= 0 && x < image.size().width && y < image.size().height;
}

/// `channel` gives a pixel's sample.
template <class Pixel, class Channel>
int sample(const HostImage<Pixel>& image, MapPoint point, int bits, Channel channel) {
  if (!(std::abs(point.x) < 40000 && std::abs(point.y) < 40000)) return 0;
  const float x = std::ldexp(std::rint(std::ldexp(point.x, bits)), -bits);
  const float y = std::ldexp(std::rint(std::ldexp(point.y, bits)), -bits);
  const int left = static_cast<int>(std::floor(x));
  const int top = static_cast<int>(std::floor(y));
  const auto at = [&](int column, int row) {
    return holds(image, column, row) ? static_cast<float>(channel(image(column, row))) : 0.0F;
  };
  const auto mix = [](float a, float b, float share) { return a * (1 - share) + b * share; };
  const float across = x - std::floor(x);
  const float value = mix(mix(at(left, top), at(left + 1, top), across),
                          mix(at(left, top + 1), at(left + 1, top + 1), across), y - std::floor(y));
  return static_cast<int>(std::floor(value + 0.5F));
}

template <class Pixel>
HostImage<Pixel> flipped(const HostImage<Pixel>& image) {
  HostImage<Pixel> result = image;
  for (int y = 0; y < image.size().height; ++y) {
    std::reverse(&result(0, y), &result(0, y) + image.size().width);
  }
  return result;
}

template <class Pixel>
HostImage<Pixel> transposed(const HostImage<Pixel>& image) {
  HostImage<Pixel> result(Size{image.size().height, image.size().width});
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) result(y, x) = image(x, y);
  }
  return result;
}

template <class Pixel>
HostImage<Pixel> mirrored(const HostImage<Pixel>& image, Side side) {
  if (side == Side::right) return image;
  if (side == Side::left) return flipped(image);
  return side == Side::below ? transposed(image) : flipped(transposed(flipped(image)));
}

/// 1 where the map, in 32nds of a pixel, points into the image.
Grey seen_pixels(const HostImage<MapPoint>& map) {
  const auto inside = [](double at, int length) {
    return 32 * at >= -0.5 && 32 * at <= 32 * (length - 1) + 0.5;
  };
  Grey seen(map.size());
  std::ranges::transform(map.pixels(), seen.data(), [&](MapPoint point) {
    return inside(point.x, map.size().width) && inside(point.y, map.size().height);
  });
  return seen;
}

bool is_window_seen(const Grey& seen, int x, int y, int radius) {
  for (int row = y - radius; row <= y + radius; ++row) {
    for (int column = x - radius; column <= x + radius; ++column) {
      if (holds(seen, column, row) && seen(column, row) == 0) return false;
    }
  }
  return true;
}

}  // namespace

template <class Pixel>
HostImage<Pixel> remap(const HostImage<Pixel>& image, const HostImage<MapPoint>& map,
                       int fraction_bits) {
  HostImage<Pixel> result(map.size());
  std::ranges::transform(map.pixels(), result.data(), [&](MapPoint point) {
    if constexpr (std::is_arithmetic_v<Pixel>) {
      return static_cast<Pixel>(sample(image, point, fraction_bits, std::identity()));
    } else {
      const auto of = [&](auto member) {
        return static_cast<decltype(Pixel::red)>(
            sample(image, point, fraction_bits, std::mem_fn(member)));
      };
      return Pixel{of(&Pixel::red), of(&Pixel::green), of(&Pixel::blue)};
    }
  });
  return result;
}

template Grey remap(const Grey&, const HostImage<MapPoint>&, int);
template HostImage<std::uint16_t> remap(const HostImage<std::uint16_t>&, const HostImage<MapPoint>&,
                                        int);
template HostImage<Rgb> remap(const HostImage<Rgb>&, const HostImage<MapPoint>&, int);
template HostImage<Rgb16> remap(const HostImage<Rgb16>&, const HostImage<MapPoint>&, int);

HostImage<std::int16_t> match_raw(const Grey& left, const Grey& right, const StereoRig& rig,
                                  const Matching& match, int radius, std::int16_t invalid) {
  const Side side = rig.geometry().side;
  const HostImage<MapPoint> left_map = rectification_map(rig.left, rig.size);
  const HostImage<MapPoint> right_map = rectification_map(rig.right, rig.size);
  const Grey left_seen = mirrored(seen_pixels(left_map), side);
  const Grey right_seen = mirrored(seen_pixels(right_map), side);
  HostImage<std::int16_t> disparity =
      match(mirrored(remap(left, left_map), side), mirrored(remap(right, right_map), side));
  const auto [width, height] = disparity.size();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int whole = static_cast<int>(std::floor(disparity(x, y) / 16.0 + 0.5));
      if (!is_window_seen(left_seen, x, y, radius) ||
          !is_window_seen(right_seen, std::clamp(x - whole, 0, width - 1), y, radius)) {
        disparity(x, y) = invalid;
      }
    }
  }
  return mirrored(disparity, side);
}

HostImage<float> metres(const HostImage<std::int16_t>& disparity, const DepthGeometry& geometry,
                        std::int16_t invalid, float max_depth) {
  HostImage<float> depth(disparity.size());
  std::ranges::transform(disparity.pixels(), depth.data(), [&](std::int16_t value) {
    const float pixels = static_cast<float>(value) / 16 + static_cast<float>(geometry.offset);
    const float z = static_cast<float>(geometry.focal() * geometry.baseline) / pixels;
    return value != invalid && pixels > 0 && z <= max_depth ? z : INFINITY;
  });
  return depth;
}

HostImage<std::uint16_t> millimetres(const HostImage<float>& metres) {
  HostImage<std::uint16_t> depth(metres.size());
  std::ranges::transform(metres.pixels(), depth.data(), [](float z) {
    const float rounded = std::floor(z * 1000 + 0.5F);
    return static_cast<std::uint16_t>(rounded <= 65535 ? rounded : 0);
  });
  return depth;
}

}  // namespace bifovea::reference
