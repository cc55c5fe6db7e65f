#include "video/frame_delivery.hpp"

#include <bifovea/internal/cuda_decoding.hpp>
#include <bifovea/internal/failed_waits.hpp>
#include <bifovea/internal/vaapi_sharing.hpp>

#include "io/picture_frames.hpp"

namespace bifovea::video {

FrameDelivery::FrameDelivery(const FeedTarget& target) : wanted_(target.wanted) {
  if (target.device) queue_.emplace(*target.device);
}

std::vector<detail::Region> FrameDelivery::upload(const std::vector<detail::HostRegion>& planes) {
  // The planes lie one after another in rows of this length, and so go in one transfer.
  constexpr std::size_t staging_row_bytes = std::size_t{1} << 16;
  std::vector<detail::Region> regions;
  std::size_t bytes = 0;
  for (const detail::HostRegion& plane : planes) {
    const std::size_t pitch = detail::image_pitch(static_cast<int>(plane.row_bytes), 1);
    regions.push_back({nullptr, bytes, pitch, plane.row_bytes, plane.rows});
    bytes += pitch * plane.rows;
  }
  const std::size_t rows = detail::divide_up(bytes, staging_row_bytes);
  std::swap(staging_[0], staging_[1]);
  std::optional<detail::SharedRegion>& staging = staging_[0];
  if (!staging || staging->region().rows < rows)
    staging.emplace(queue_->device(), Size{1, static_cast<int>(rows)}, staging_row_bytes);
  staging->write(*queue_, [&](const detail::HostRegion& all) {
    for (std::size_t i = 0; i < planes.size(); ++i)
      detail::copy_rows(planes[i], {all.data + regions[i].offset, regions[i].pitch, 0, 0});
  });
  for (detail::Region& region : regions) region.allocation = staging->region().allocation;
  return regions;
}

std::vector<detail::Region> FrameDelivery::on_device(const Planes& frame) {
  const Device& device = queue_->device();
  if (frame.memory == Planes::Memory::host) return upload(frame.planes);
  if (frame.memory == Planes::Memory::vaapi)
    return opencl::copy_vaapi_planes(*queue_, frame.vaapi_surface, frame.planes);
  std::vector<detail::Region> regions;
  regions.reserve(frame.planes.size());
  for (const detail::HostRegion& plane : frame.planes)
    regions.push_back(cuda::decoded_plane(device, plane));
  return regions;
}

DeviceArray FrameDelivery::convert(const Planes& frame, Size size) {
  const Device& device = queue_->device();
  const bool is_within_reach =
      frame.memory == Planes::Memory::host ||
      (frame.memory == Planes::Memory::cuda ? device.info().backend == "cuda"
                                            : opencl::shares_vaapi(device));
  if (!is_within_reach) return convert(frame.bring_to_host(), size);
  if (!converter_ || !converter_->suits(frame.format, size))
    converter_.emplace(device, frame.format, size);
  const std::vector<detail::Region> planes = on_device(frame);
  imaging::Components<detail::Region> components;
  for (std::size_t c = 0; c < components.size(); ++c) {
    const auto [plane, offset] = frame.components[c];
    components[c] = planes[plane];
    components[c].offset += offset;
    components[c].row_bytes -= offset;
  }
  DeviceArray converted = converter_->run(*queue_, components);
  if (frame.memory != Planes::Memory::host) hold_until(queue_->mark(), frame.owner);
  return converted;
}

void FrameDelivery::hold_until(const Event& done, std::shared_ptr<const void> surface) {
  readings_.push_back({std::move(surface), done});
  if (readings_.size() <= most_held_surfaces) return;
  readings_.front().done.wait();
  readings_.erase(readings_.begin());
}

void FrameDelivery::release_surfaces() noexcept {
  if (!readings_.empty()) detail::drain(*queue_);
  readings_.clear();
}

FedFrame FrameDelivery::deliver(std::variant<Picture, Planes> pixels, FrameFormat format) {
  FedFrame frame{format};
  Picture* picture = std::get_if<Picture>(&pixels);
  const Planes planes =
      picture != nullptr ? planes_of(*picture) : std::move(std::get<Planes>(pixels));
  const bool is_finished = picture != nullptr && picture->size == format.size;
  const bool has_gpu = queue_ && queue_->device().info().kind == DeviceKind::gpu;
  if (wanted_ != Wanted::on_host || (has_gpu && !is_finished)) {
    frame.pixels = convert(planes, format.size);
    frame.ready = queue_->mark();
  }
  if (wanted_ == Wanted::on_device) return frame;
  frame.picture = is_finished    ? std::move(*picture)
                  : frame.pixels ? io::download_picture(*queue_, *frame.pixels, format.bits)
                                 : to_picture(planes, format.size);
  if (wanted_ == Wanted::on_host) frame.pixels.reset();
  return frame;
}

}  // namespace bifovea::video
