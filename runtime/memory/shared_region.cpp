#include <bifovea/shared_image.hpp>

namespace bifovea::detail {

SharedRegion::SharedRegion(const Device& device, Size size, std::size_t pixel_bytes)
    : region_(allocate_image(device, size, pixel_bytes, Placement::mappable)) {
  if (!device.info().unified_memory) pinned_ = allocate_pinned(device, region_.slice_pitch);
}

HostRegion SharedRegion::rows_at(std::byte* data) const {
  return {data, region_.pitch, region_.row_bytes, region_.rows};
}

void SharedRegion::write(Queue& queue, const std::function<void(const HostRegion&)>& fill) {
  if (!pinned_) {
    return with_mapping(queue, region_, Direction::to_device,
                        [&](std::byte* data) { fill(rows_at(data)); });
  }
  if (upload_) upload_->wait();
  fill(rows_at(pinned_.get()));
  upload_ = queue.start_transfer(rows_at(pinned_.get()), pinned_, region_, Direction::to_device);
}

void SharedRegion::read(Queue& queue, const std::function<void(const HostRegion&)>& use) {
  if (!pinned_) {
    return with_mapping(queue, region_, Direction::to_host,
                        [&](std::byte* data) { use(rows_at(data)); });
  }
  if (upload_) queue.wait_for(*upload_);
  queue.start_transfer(rows_at(pinned_.get()), pinned_, region_, Direction::to_host).wait();
  use(rows_at(pinned_.get()));
}

}  // namespace bifovea::detail
