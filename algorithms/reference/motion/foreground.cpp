#include <bifovea/reference/background.hpp>

namespace bifovea::reference {

HostImage<Foreground::Cell> foreground(FrameFormat format, const Samples& frame, const Grey& mask) {
  const auto [width, height] = format.size;
  const int side = Foreground::cell_side_for(format.size);
  HostImage<Foreground::Cell> cells(
      {detail::divide_up(width, side), detail::divide_up(height, side)});
  const auto rounded = [](int sum, int count) {
    return static_cast<std::uint8_t>(count == 0 ? 0 : (sum + count / 2) / count);
  };
  for (int top = 0; top < height; top += side) {
    for (int left = 0; left < width; left += side) {
      std::array<int, 3> sums{};
      int pixels = 0, moving = 0;
      for (int y = top; y < std::min(top + side, height); ++y) {
        for (int x = left; x < std::min(left + side, width); ++x, ++pixels) {
          if (mask(x, y) == 0) continue;
          ++moving;
          for (int c = 0; c < 3; ++c)
            sums[c] +=
                frame[(y * width + x) * format.channels + c % format.channels] >> (format.bits - 8);
        }
      }
      cells(left / side, top / side) = {rounded(sums[0], moving), rounded(sums[1], moving),
                                        rounded(sums[2], moving), rounded(255 * moving, pixels)};
    }
  }
  return cells;
}

}  // namespace bifovea::reference
