#include "drawing/tags.hpp"

#include <array>
#include <string>

namespace bifovea::drawing {
namespace {

/// Three columns by five rows: an octal digit for each row, from the top.
constexpr std::array<int, 10> digit_shapes{075557, 026227, 071747, 071717, 055711,
                                           074717, 074757, 071111, 075757, 075717};

}  // namespace

void fill(HostView<Rgb> frame, Rect rect, Rgb colour) {
  for (int y = std::max(rect.y, 0); y < std::min(rect.bottom(), frame.size().height); ++y) {
    for (int x = std::max(rect.x, 0); x < std::min(rect.right(), frame.size().width); ++x)
      frame(x, y) = colour;
  }
}

int tag_width(std::int64_t number, int dot) {
  return (4 * static_cast<int>(std::to_string(number).size()) + 1) * dot;
}

void draw_number(HostView<Rgb> frame, int x, int y, std::int64_t number, int dot, Rgb colour) {
  const std::string digits = std::to_string(number);
  const Size size{tag_width(number, dot), tag_rows * dot};
  const Rect tag{std::max(std::min(x, frame.size().width - size.width), 0),
                 std::max(std::min(y, frame.size().height - size.height), 0), size.width,
                 size.height};
  const Rgb ink = colour.green < 128 ? Rgb{255, 255, 255} : Rgb{};
  fill(frame, tag, colour);
  int left = tag.x + dot;
  for (const char digit : digits) {
    for (int i = 0; i < 15 && digit != '-'; ++i) {
      if ((digit_shapes[digit - '0'] >> (14 - i) & 1) == 0) continue;
      fill(frame, {left + i % 3 * dot, tag.y + (1 + i / 3) * dot, dot, dot}, ink);
    }
    left += 4 * dot;
  }
}

}  // namespace bifovea::drawing
