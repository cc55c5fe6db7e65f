#include "faces/pyramid.hpp"

#include <limits>

#include "core/variants/faces.hpp"
#include "faces/growing_buffer.hpp"
#include "faces/scales.hpp"
#include "faces/taps.hpp"

namespace bifovea::faces {
namespace {

constexpr int row_alignment = 16;
constexpr std::size_t most_bytes = std::numeric_limits<std::uint32_t>::max();

Size level_size(Size photo, float scale) {
  const auto reduced = [&](int side) {
    return std::max(nearest(static_cast<float>(side) / scale), 1);
  };
  return detail::checked_image_size({reduced(photo.width), reduced(photo.height)});
}

}  // namespace

Pyramid::Pyramid(const Device& device)
    : build_(Program::built_in(device, "faces/pyramid.cl",
                               {{"GROUP_SIZE", tuning::pyramid_group_size},
                                {"TILE_WIDTH", tuning::pyramid_tile.width},
                                {"TILE_HEIGHT", tuning::pyramid_tile.height}})
                 .kernel("build_pyramid")),
      pixels_(device, 1),
      level_table_(device, 1),
      tiles_(device, 1),
      taps_(device, 1) {}

void Pyramid::lay_out(Queue& queue, Size photo, std::span<const float> scales) {
  photo_ = {};  // Until it is whole.
  levels_.clear();
  bytes_ = 0;
  for (const float scale : scales) {
    const Size size = level_size(photo, scale);
    const int pitch = detail::round_up(size.width, row_alignment);
    levels_.push_back({static_cast<std::uint32_t>(bytes_), pitch, size, scale, 0});
    bytes_ += Size{pitch, size.height}.area();
  }
  if (bytes_ > most_bytes) {
    throw DeviceError(detail::concat("the ", scales.size(), " levels of a ", photo, " photo need ",
                                     bytes_, " bytes, but a pyramid holds ", most_bytes,
                                     "; raise the scale or the minimum size"));
  }
  make_room(queue.device(), pixels_, bytes_);

  std::vector<Tile> tiles;
  std::vector<std::uint32_t> taps;
  for (int i = 0; i < std::ssize(levels_); ++i) {
    Level& level = levels_[i];
    level.first_tap = static_cast<std::uint32_t>(taps.size());
    append_taps(taps, photo.width, level.size.width);
    append_taps(taps, photo.height, level.size.height);
    append_tiles(tiles, i, {level.pitch, level.size.height}, tuning::pyramid_tile);
  }
  store(queue, levels_, level_table_);
  store(queue, tiles, tiles_);
  store(queue, taps, taps_);
  tile_count_ = static_cast<int>(tiles.size());
  photo_ = photo;
}

void Pyramid::build(Queue& queue, const Image<std::uint8_t>& photo) const {
  detail::require_size("the photo", photo.size(), photo_);
  if (tile_count_ == 0) return;
  queue.launch(build_, Grid{tile_count_, 1}, photo, level_table_, tiles_, taps_, pixels_);
}

Image<std::uint8_t> Pyramid::image(std::size_t level) const {
  const Level& at = levels_.at(level);
  return Image<std::uint8_t>(
      {pixels_.region().allocation, at.offset, static_cast<std::size_t>(at.pitch),
       static_cast<std::size_t>(at.size.width), static_cast<std::size_t>(at.size.height)});
}

}  // namespace bifovea::faces
