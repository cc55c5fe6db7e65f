#include "imaging/pyramid_stage.hpp"

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea::imaging {

Size PyramidLayout::size(int level) const {
  return {detail::divide_up(base.width, 1 << level), detail::divide_up(base.height, 1 << level)};
}

std::size_t PyramidLayout::offset(int level, int plane) const {
  std::size_t before = plane * size(level).area();
  for (int finer = 0; finer < level; ++finer) before += planes * size(finer).area();
  return before;
}

Image<float> image_within(const Buffer<float>& memory, std::size_t offset, Size size) {
  const std::size_t row_bytes = size.width * sizeof(float);
  return Image<float>({memory.region().allocation, offset * sizeof(float), row_bytes, row_bytes,
                       static_cast<std::size_t>(size.height)});
}

PyramidStage::PyramidStage(const Device& device, const PyramidLayout& layout)
    : layout_(layout),
      program_(Program::built_in(device, "imaging/pyramid.cl",
                                 {{"GROUP_SIZE", tuning::plain_group_size}})),
      reduce_(program_.kernel("reduce_levels")),
      convert_(program_.kernel("bytes_to_floats")) {}

void PyramidStage::fill_base(Queue& queue, const Image<std::uint8_t>& bytes,
                             const Buffer<float>& memory) const {
  queue.launch(convert_, pixel_grid(convert_, layout_.base), bytes, layout_.base,
               image_within(memory, 0, layout_.base));
}

void PyramidStage::run(Queue& queue, const Buffer<float>& memory) const {
  for (int level = 1; level < layout_.levels; ++level) {
    const int pixels = static_cast<int>(layout_.size(level).area());
    const bool is_small = pixels <= tuning::pyramid_tail_pixels;
    queue.launch(
        reduce_,
        Grid{is_small ? 1 : detail::divide_up(pixels, reduce_.group_size()), layout_.planes},
        memory, static_cast<std::uint32_t>(layout_.offset(level - 1)), layout_.size(level - 1),
        layout_.planes, static_cast<int>(layout_.centred), is_small ? layout_.levels - level : 1);
    if (is_small) break;
  }
}

}  // namespace bifovea::imaging
