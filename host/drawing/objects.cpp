#include <array>
#include <bifovea/drawing.hpp>
#include <string>

#include "host/drawing/hue.hpp"

namespace bifovea {
namespace {

constexpr Rgb tint{255, 32, 32};

/// Three columns by five rows: an octal digit for each row, from the top.
constexpr std::array<int, 10> digit_shapes{075557, 026227, 071747, 071717, 055711,
                                           074717, 074757, 071111, 075757, 075717};

void fill(HostView<Rgb> frame, Rect rect, Rgb colour) {
  for (int y = std::max(rect.y, 0); y < std::min(rect.bottom(), frame.size().height); ++y) {
    for (int x = std::max(rect.x, 0); x < std::min(rect.right(), frame.size().width); ++x)
      frame(x, y) = colour;
  }
}

void draw_box(HostView<Rgb> frame, Rect box, int line, Rgb colour) {
  fill(frame, {box.x, box.y, box.width, line}, colour);
  fill(frame, {box.x, box.bottom() - line, box.width, line}, colour);
  fill(frame, {box.x, box.y, line, box.height}, colour);
  fill(frame, {box.right() - line, box.y, line, box.height}, colour);
}

/// A tag above the box, moved to stay in the frame.
void draw_tag(HostView<Rgb> frame, Rect box, std::int64_t id, int dot) {
  const std::string digits = std::to_string(id);
  const int width = (4 * static_cast<int>(digits.size()) + 1) * dot;
  const Rect tag{std::max(std::min(box.x, frame.size().width - width), 0),
                 std::max(box.y - 7 * dot, 0), width, 7 * dot};
  const Rgb colour = colour_for(id);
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

}  // namespace

Rgb colour_for(std::int64_t number) {
  constexpr std::uint64_t golden_step = 97;  // Of the circle's 255.
  return drawing::colour_of(
      static_cast<double>(static_cast<std::uint64_t>(number) * golden_step % 255));
}

HostImage<Rgb> label_preview(HostView<const std::int32_t> labels) {
  HostImage<Rgb> preview(labels.size());
  for (int y = 0; y < labels.size().height; ++y) {
    for (int x = 0; x < labels.size().width; ++x) {
      if (labels(x, y) != 0) preview(x, y) = colour_for(labels(x, y));
    }
  }
  return preview;
}

void draw_objects(HostView<Rgb> frame, HostView<const std::uint8_t> mask,
                  std::span<const Component> objects, std::span<const std::int64_t> ids) {
  detail::require_size("the mask", mask.size(), frame.size());
  if (objects.size() != ids.size()) throw ParameterError("there must be one id for each object");
  const auto blend = [](int own, int added) {
    return static_cast<std::uint8_t>((2 * own + added) / 3);
  };
  for (int y = 0; y < frame.size().height; ++y) {
    for (int x = 0; x < frame.size().width; ++x) {
      if (mask(x, y) == 0) continue;
      Rgb& pixel = frame(x, y);
      pixel = {blend(pixel.red, tint.red), blend(pixel.green, tint.green),
               blend(pixel.blue, tint.blue)};
    }
  }
  const int line = 1 + frame.size().height / 500;
  for (std::size_t i = 0; i < objects.size(); ++i)
    draw_box(frame, objects[i].box, line, colour_for(ids[i]));
  for (std::size_t i = 0; i < objects.size(); ++i)
    draw_tag(frame, objects[i].box, ids[i], line + 1);
}

}  // namespace bifovea
