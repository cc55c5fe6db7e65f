// Huge images that repeat one tile. A result must then repeat too, so an index that overflows
// shows without a reference, and without the image ever being on the host.
#pragma once

#include <algorithm>

#include <bifovea/runtime.hpp>

namespace bifovea::soak {

inline constexpr int period = 256;
inline constexpr Size tile_size{period, period};

inline Rect tile_at(int column, int row) {
  return {column * period, row * period, period, period};
}

/// The last tile that touches no border of an image of this size.
inline Rect far_tile(Size size) {
  return tile_at(size.width / period - 2, size.height / period - 2);
}

/// Both sides of `size` are multiples of the period.
template <class Pixel>
Image<Pixel> tiled(Queue& queue, const HostImage<Pixel>& tile, Size size) {
  Image<Pixel> image(queue.device(), size);
  queue.upload(tile, image.view(tile_at(0, 0)));
  for (int done = period; done < size.width; done *= 2) {
    const int more = std::min(done, size.width - done);
    queue.copy(image.view({0, 0, more, period}), image.view({done, 0, more, period}));
  }
  for (int done = period; done < size.height; done *= 2) {
    const int more = std::min(done, size.height - done);
    queue.copy(image.view({0, 0, size.width, more}), image.view({0, done, size.width, more}));
  }
  return image;
}

/// Whether the first tile off the border is not blank, and every row of tiles ends in its like.
template <class Pixel>
bool repeats(Queue& queue, const Image<Pixel>& image) {
  const std::vector<Pixel> first = queue.download(image.view(tile_at(1, 1))).pixels();
  if (std::ranges::count(first, first.front()) == std::ssize(first)) return false;
  for (Rect tile = far_tile(image.size()); tile.y > 0; tile.y -= period) {
    if (queue.download(image.view(tile)).pixels() != first) return false;
  }
  return true;
}

}  // namespace bifovea::soak
