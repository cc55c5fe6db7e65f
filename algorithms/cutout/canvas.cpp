#include "cutout/canvas.hpp"

namespace bifovea::cutout {
namespace {

constexpr int largest_radius = 4096;

/// Any region that is reduced at all is at least halved.
Size largest_reduced(Size size, int working_pixels) {
  if (size.area() <= static_cast<std::size_t>(working_pixels)) return {1, 1};
  return {detail::divide_up(size.width, 2), detail::divide_up(size.height, 2)};
}

void validate(const Stroke& stroke, Size size) {
  detail::require_range("a stroke's mark", static_cast<int>(stroke.mark), 0,
                        static_cast<int>(Mark::object));
  detail::require_range("a stroke's radius", stroke.radius, 0, largest_radius);
  if (stroke.points.empty()) throw ParameterError("a stroke needs at least one point");
  for (const auto& [x, y] : stroke.points) {
    detail::require_range("a stroke's x", x, -max_image_side, size.width + max_image_side);
    detail::require_range("a stroke's y", y, -max_image_side, size.height + max_image_side);
  }
}

}  // namespace

Canvas::Canvas(const Device& device, Size size, int working_pixels)
    : program_(compile(device, "cutout/canvas.cl")),
      fill_(program_.kernel("fill_canvas")),
      paint_(program_.kernel("paint_line")),
      reduce_(program_.kernel("reduce_canvas")),
      enlarge_(program_.kernel("enlarge_sides")),
      write_mask_(program_.kernel("write_mask")),
      pixels_(device, size),
      reduced_pixels_(device, largest_reduced(size, working_pixels)),
      sides_(device, size),
      reduced_sides_(device, reduced_pixels_.size()) {}

void Canvas::fill(Queue& queue, const Image<Rgb>* photo, const Image<Mark>* scribbles) const {
  const Size size = pixels_.size();
  const detail::Region& unread = sides_.region();
  queue.launch(fill_, pixel_grid(fill_, size), pixels_, size, static_cast<int>(photo != nullptr),
               photo != nullptr ? *photo : Image<Rgb>(unread),
               static_cast<int>(scribbles != nullptr),
               scribbles != nullptr ? *scribbles : Image<Mark>(unread));
}

void Canvas::paint(Queue& queue, const Stroke& stroke) const {
  const Size size = pixels_.size();
  validate(stroke, size);
  Stroke::Point from = stroke.points.front();
  for (const Stroke::Point to : stroke.points) {
    const int left = std::max(std::min(from.x, to.x) - stroke.radius, 0);
    const int top = std::max(std::min(from.y, to.y) - stroke.radius, 0);
    const Rect area{left, top,
                    std::min(std::max(from.x, to.x) + stroke.radius + 1, size.width) - left,
                    std::min(std::max(from.y, to.y) + stroke.radius + 1, size.height) - top};
    if (!area.empty()) {
      queue.launch(paint_, pixel_grid(paint_, area.size()), pixels_, area, from, to, stroke.radius,
                   static_cast<std::uint32_t>(stroke.mark));
    }
    from = to;
  }
}

Level Canvas::full(const Framing& framing) const {
  return {pixels_.view(framing.region), top_left(sides_, framing.region.size()), framing.box,
          framing.has_box};
}

Level Canvas::reduce(Queue& queue, const Framing& framing) const {
  Level large = full(framing);
  if (framing.factor == 1) return large;
  Level small{top_left(reduced_pixels_, framing.reduced_size),
              top_left(reduced_sides_, framing.reduced_size), framing.reduced_box, framing.has_box};
  queue.launch(reduce_, pixel_grid(reduce_, small.size()), large.canvas, large.size(),
               framing.factor, small.canvas);
  return small;
}

void Canvas::enlarge(Queue& queue, const Level& reduced, const Framing& framing) const {
  const Size size = framing.region.size();
  queue.launch(enlarge_, pixel_grid(enlarge_, size), reduced.sides, reduced.size(), framing.factor,
               sides_, size);
}

void Canvas::write_mask(Queue& queue, const Framing& framing,
                        const Image<std::uint8_t>& mask) const {
  queue.launch(write_mask_, pixel_grid(write_mask_, mask.size()), pixels_, mask.size(), sides_,
               framing.region, mask);
}

}  // namespace bifovea::cutout
