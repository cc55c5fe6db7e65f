#include <bifovea/reference/imaging.hpp>

namespace bifovea::reference {
namespace {

Grey extreme(const Grey& image, const Element& element, bool least) {
  const auto [width, height] = image.size();
  Grey result(image.size(), least ? 255 : 0);
  for (int j = 0; j < element.size().height; ++j) {
    for (int i = 0; i < element.size().width; ++i) {
      if (element(i, j) == 0) continue;
      const int dx = i - element.size().width / 2;
      const int dy = j - element.size().height / 2;
      for (int y = std::max(0, -dy); y < std::min(height, height - dy); ++y) {
        for (int x = std::max(0, -dx); x < std::min(width, width - dx); ++x) {
          const std::uint8_t other = image(x + dx, y + dy);
          result(x, y) = least ? std::min(result(x, y), other) : std::max(result(x, y), other);
        }
      }
    }
  }
  return result;
}

Grey where(const Grey& image, const std::function<bool(int)>& test) {
  Grey result(image.size());
  std::transform(image.pixels().begin(), image.pixels().end(), result.data(),
                 [&](int value) { return test(value) ? 255 : 0; });
  return result;
}

}  // namespace

Grey morphology(const Grey& image, Morphology::Operation operation, const Element& element) {
  if (operation == Morphology::open) return extreme(extreme(image, element, true), element, false);
  if (operation == Morphology::close) return extreme(extreme(image, element, false), element, true);
  return extreme(image, element, operation == Morphology::erode);
}

Grey median(const Grey& image, int side) {
  const auto [width, height] = image.size();
  Grey result(image.size());
  std::vector<std::uint8_t> window;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      window.clear();
      for (int i = 0; i < side * side; ++i) {
        window.push_back(image(std::clamp(x + i % side - side / 2, 0, width - 1),
                               std::clamp(y + i / side - side / 2, 0, height - 1)));
      }
      std::sort(window.begin(), window.end());
      result(x, y) = window[window.size() / 2];
    }
  }
  return result;
}

Grey fill_holes(const Grey& mask) {
  const auto [labels, gaps] =
      label(where(mask, [](int value) { return value == 0; }), {.connectivity = 4});
  Grey result(mask.size(), 255);
  for (std::size_t i = 0; i < mask.size().area(); ++i) {
    if (labels.pixels()[i] == 0) continue;
    const Rect box = gaps[labels.pixels()[i] - 1].box;
    if (box.x == 0 || box.y == 0 || box.right() == mask.size().width ||
        box.bottom() == mask.size().height)
      result.data()[i] = 0;
  }
  return result;
}

Grey clean(const Grey& mask, const CleanUp& clean_up, int least) {
  Grey result = where(mask, [&](int value) { return value >= least; });
  for (const auto& [operation, side] : clean_up.steps) {
    result = operation == CleanUp::median
                 ? median(result, side)
                 : extreme(result, Element({side, side}, 1), operation == CleanUp::erode);
  }
  return clean_up.fill_holes ? fill_holes(result) : result;
}

}  // namespace bifovea::reference
