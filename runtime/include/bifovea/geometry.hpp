// Sizes and rectangles, in pixels.
#pragma once

#include <cstddef>
#include <iosfwd>

namespace bifovea {

inline constexpr int max_image_side = 32768;
inline constexpr std::size_t max_image_pixels = std::size_t{1} << 28;

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  friend bool operator==(Size, Size) = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  /// One past the last column, and one past the last row.
  [[nodiscard]] int right() const { return x + width; }
  [[nodiscard]] int bottom() const { return y + height; }
  [[nodiscard]] Size size() const { return {width, height}; }
  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  friend bool operator==(Rect, Rect) = default;
};

std::ostream& operator<<(std::ostream& out, Size size);
std::ostream& operator<<(std::ostream& out, Rect rect);

namespace detail {

/// Each returns its first argument, or throws a ParameterError.
Size checked_image_size(Size size);
Rect checked_inside(Rect rect, Size size, const char* what);

void require_size(const char* what, Size actual, Size expected);

template <class Integer>
constexpr Integer divide_up(Integer value, Integer step) {
  return (value + step - 1) / step;
}

template <class Integer>
constexpr Integer round_up(Integer value, Integer step) {
  return divide_up(value, step) * step;
}

}  // namespace detail
}  // namespace bifovea
