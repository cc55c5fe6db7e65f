#pragma once

#include <bifovea/runtime.hpp>
#include <span>

#include "faces/tiles.hpp"

namespace bifovea::faces {

/// The kernels' Level. Pixel (x, y) is byte offset + y * pitch + x of the pyramid.
struct Level {
  std::uint32_t offset;
  std::int32_t pitch;  ///< It and the offset are multiples of 16. Padding holds any value.
  Size size;
  float scale;
  std::uint32_t first_tap;
};

/// A photo at many sizes in one buffer. Each is resampled from the photo itself, as Resizer would,
/// and one launch makes all.
class Pyramid {
 public:
  explicit Pyramid(const Device& device);

  /// Level i gets the size round(photo / scales[i]), at least 1x1. Memory grows if need be.
  void lay_out(Queue& queue, Size photo, std::span<const float> scales);
  /// Enqueues the launch.
  void build(Queue& queue, const Image<std::uint8_t>& photo) const;

  [[nodiscard]] Size photo_size() const { return photo_; }
  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  /// Those of pixels() that are in use.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  [[nodiscard]] const Buffer<std::uint8_t>& pixels() const { return pixels_; }
  [[nodiscard]] const Buffer<Level>& level_table() const { return level_table_; }
  [[nodiscard]] Image<std::uint8_t> image(std::size_t level) const;

 private:
  Kernel build_;
  Size photo_;
  std::vector<Level> levels_;
  std::size_t bytes_ = 0;
  int tile_count_ = 0;
  Buffer<std::uint8_t> pixels_;
  Buffer<Level> level_table_;
  Buffer<Tile> tiles_;
  Buffer<std::uint32_t> taps_;
};

}  // namespace bifovea::faces
