#include <bifovea/drawing.hpp>

#include "drawing/hue.hpp"
#include "drawing/tags.hpp"

namespace bifovea {
namespace {

constexpr Rgb tint{255, 32, 32};

using drawing::fill;

void draw_box(HostView<Rgb> frame, Rect box, int line, Rgb colour) {
  fill(frame, {box.x, box.y, box.width, line}, colour);
  fill(frame, {box.x, box.bottom() - line, box.width, line}, colour);
  fill(frame, {box.x, box.y, line, box.height}, colour);
  fill(frame, {box.right() - line, box.y, line, box.height}, colour);
}

/// Above the box.
void draw_tag(HostView<Rgb> frame, Rect box, std::int64_t id, int dot) {
  drawing::draw_number(frame, box.x, box.y - drawing::tag_rows * dot, id, dot, colour_for(id));
}

}  // namespace

void drawing::draw_numbered_boxes(HostView<Rgb> frame, std::span<const Component> objects,
                                  std::span<const std::int64_t> ids) {
  const int line = 1 + frame.size().height / 500;
  for (std::size_t i = 0; i < objects.size(); ++i)
    draw_box(frame, objects[i].box, line, colour_for(ids[i]));
  for (std::size_t i = 0; i < objects.size(); ++i)
    draw_tag(frame, objects[i].box, ids[i], line + 1);
}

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
  drawing::draw_numbered_boxes(frame, objects, ids);
}

}  // namespace bifovea
