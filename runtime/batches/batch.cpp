#include <bifovea/batch.hpp>

#include "batches/arenas.hpp"

namespace bifovea {
namespace {

std::size_t bytes_on_device(const ArrayShape& shape) {
  return detail::image_pitch(shape.size.width, shape.pixel.bytes()) * shape.size.height;
}

void require_single(const ArrayShape& shape) {
  if (shape.depth == 1) return;
  throw ParameterError(detail::concat("each item of a batch must be one image, not ", shape));
}

}  // namespace

Batch::Batch(const DeviceArray& stack) {
  const detail::Region& whole = stack.region();
  images_.reserve(whole.depth);
  for (std::size_t z = 0; z < whole.depth; ++z) images_.emplace_back(whole.slice(z), stack.pixel());
}

Batch::Batch(std::vector<DeviceArray> images) : images_(std::move(images)) {
  for (const DeviceArray& image : images_) {
    require_single(image.shape());
    is_packed_ = is_packed_ && image.region().allocation == images_[0].region().allocation;
  }
}

Batch::Batch(const Device& device, const std::vector<ArrayShape>& shapes) {
  std::vector<std::size_t> sizes;
  for (const ArrayShape& shape : shapes) {
    shape.validate();
    require_single(shape);
    sizes.push_back(bytes_on_device(shape));
  }
  images_.reserve(shapes.size());
  for (std::size_t next = 0; next < shapes.size();) {
    const auto [count, bytes] = detail::next_arena(device, std::span(sizes).subspan(next));
    if (count == 1) {
      images_.emplace_back(device, shapes[next++]);
      continue;
    }
    const auto memory = detail::allocate_buffer(device, bytes, 1).allocation;
    for (std::size_t offset = 0; offset < bytes; offset += sizes[next++]) {
      const auto rows = static_cast<std::size_t>(shapes[next].size.height);
      images_.emplace_back(
          detail::Region{memory, offset, sizes[next] / rows, shapes[next].row_bytes(), rows},
          shapes[next].pixel);
    }
  }
}

std::vector<ArrayShape> Batch::shapes() const {
  std::vector<ArrayShape> all;
  all.reserve(size());
  for (const DeviceArray& image : images_) all.push_back(image.shape());
  return all;
}

std::optional<DeviceArray> Batch::stack() const {
  if (empty() || size() > max_array_depth) return std::nullopt;
  detail::Region whole = images_[0].region();
  const std::size_t least = whole.pitch * whole.rows;
  const std::size_t second = size() > 1 ? images_[1].region().offset : whole.offset + least;
  if (second < whole.offset + least || (second - whole.offset) % whole.pitch != 0) return {};
  whole.slice_pitch = second - whole.offset;
  whole.depth = size();
  for (std::size_t z = 1; z < size(); ++z) {
    const detail::Region& at = images_[z].region();
    if (at.allocation != whole.allocation || at.offset != whole.offset + z * whole.slice_pitch ||
        at.pitch != whole.pitch || images_[z].shape() != images_[0].shape())
      return std::nullopt;
  }
  return DeviceArray(whole, images_[0].pixel());
}

Batch upload(Queue& queue, const std::vector<HostArray>& images) {
  std::vector<ArrayShape> shapes;
  shapes.reserve(images.size());
  for (const HostArray& image : images) shapes.push_back(image.shape());
  Batch batch(queue.device(), shapes);
  for (std::size_t i = 0; i < images.size(); ++i) queue.upload(images[i], batch[i]);
  return batch;
}

std::vector<HostArray> download(Queue& queue, const Batch& batch) {
  std::vector<HostArray> images;
  for (const DeviceArray& image : batch) images.push_back(queue.download(image));
  return images;
}

}  // namespace bifovea
