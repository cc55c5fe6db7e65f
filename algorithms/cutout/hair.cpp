#include <bifovea/subject.hpp>

#include <cmath>

namespace bifovea {
namespace {

/// A face's box runs from the brow to the chin. Even a bald head fills this ellipse.
bool is_on_head(Rect face, int x, int y) {
  const std::int64_t across = 200LL * (2 * (x - face.x) - face.width) / (2LL * face.width);
  const std::int64_t down = 100LL * (4 * (y - face.y) - face.height) * 10 / (26LL * face.height);
  return across * across + down * down < 100LL * 100;
}

Rect cut_to(Rect rect, Rect bounds) {
  const int left = std::max(rect.x, bounds.x);
  const int top = std::max(rect.y, bounds.y);
  return {left, top, std::min(rect.right(), bounds.right()) - left,
          std::min(rect.bottom(), bounds.bottom()) - top};
}

Mark given_mark(const HostHints& hints, int x, int y) {
  const Rect box = hints.box.value_or(Rect{x, y, 1, 1});
  if (cut_to({x, y, 1, 1}, box).empty()) return Mark::background;
  return hints.scribbles ? (*hints.scribbles)(x, y) : Mark::none;
}

void add_head(Queue& queue, HostView<const Rgb> photo, const HostHints& hints, Rect face,
              HostImage<std::uint8_t>& mask) {
  const auto [x, y, width, height] = face;
  const Rect whole{0, 0, photo.size().width, photo.size().height};
  const Rect head = cut_to({x - width, y - 3 * height / 2, 3 * width, 5 * height / 2}, whole);
  const Rect crop = cut_to(
      {head.x - width / 2, head.y - width / 2, head.width + width, head.height + width}, whole);
  HostImage<Mark> marks(crop.size());
  for (int row = head.y; row < head.bottom(); ++row) {
    for (int column = head.x; column < head.right(); ++column) {
      const Mark given = given_mark(hints, column, row);
      const bool is_object =
          mask(column, row) != 0 || (given != Mark::background && is_on_head(face, column, row));
      marks(column - crop.x, row - crop.y) = is_object ? Mark::object : given;
    }
  }
  const Rect box{head.x - crop.x, head.y - crop.y, head.width, head.height};
  const HostImage<std::uint8_t> found =
      Cutout(queue.device(), crop.size()).run(queue, photo.view(crop), {box, marks});
  for (int row = head.y; row < head.bottom(); ++row) {
    for (int column = head.x; column < head.right(); ++column)
      mask(column, row) |= found(column - crop.x, row - crop.y);
  }
}

}  // namespace

void add_hair(Queue& queue, HostView<const Rgb> photo, const HostHints& hints,
              std::span<const Face> faces, HostImage<std::uint8_t>& mask) {
  constexpr float most_roll = 30;
  const Size size = photo.size();
  detail::require_size("the mask", mask.size(), size);
  if (hints.scribbles)
    detail::require_size("the image of scribbles", hints.scribbles->size(), size);
  for (const auto& [box, score, roll] : faces) {
    const Rect middle{box.x + box.width / 2, box.y + box.height / 2, 1, 1};
    if (box.empty() || cut_to(middle, {0, 0, size.width, size.height}).empty()) continue;
    if (std::abs(roll) <= most_roll && mask(middle.x, middle.y) != 0)
      add_head(queue, photo, hints, box, mask);
  }
}

}  // namespace bifovea
