#include <bifovea/internal/failed_waits.hpp>

#include "device_state.hpp"
#include "memory/page_claims.hpp"

namespace bifovea {
namespace {

using detail::Activity;
using detail::concat;
using detail::Region;

void require_equal_lengths(std::size_t from_bytes, std::size_t to_bytes) {
  if (from_bytes != to_bytes) {
    throw ParameterError(
        concat("the two sides of a copy differ: ", from_bytes, " and ", to_bytes, " bytes"));
  }
}

}  // namespace

detail::HostRegion detail::host_region(const HostArray& array, int z) {
  const ArrayShape& shape = array.shape();
  return {const_cast<std::byte*>(array.data(z)), shape.row_bytes(), shape.row_bytes(),
          static_cast<std::size_t>(shape.size.height)};
}

void detail::copy_rows(const HostRegion& from, const HostRegion& to) {
  for (std::size_t y = 0; y < from.rows; ++y)
    std::memcpy(to.data + y * to.pitch, from.data + y * from.pitch, from.row_bytes);
}

void Queue::enqueue_transfer(const detail::HostRegion& host, const Region& region,
                             detail::Direction direction) {
  backend::Queue& queue = live("transfer");
  use(region.allocation.get(), "the buffer or image");
  require_equal_lengths(host.row_bytes, region.row_bytes);
  queue.transfer(host, region, direction);
  device_.state().meter.note_traffic(
      direction == detail::Direction::to_device ? &Activity::uploads : &Activity::downloads,
      region);
}

void Queue::transfer(const detail::HostRegion& host, const Region& region,
                     detail::Direction direction) {
  const bool may_be_lent = device_.info().unified_memory;
  const auto claim = may_be_lent ? detail::claim_for_transfer(host) : nullptr;
  if (claim || !may_be_lent) {
    enqueue_transfer(host, region, direction);
    return finish();
  }
  // Its pages are lent, so it goes through others.
  const auto spare = detail::allocate_pinned(device_, host.row_bytes * host.rows);
  const detail::HostRegion packed{spare.get(), host.row_bytes, host.row_bytes, host.rows};
  if (direction == detail::Direction::to_device) copy_rows(host, packed);
  enqueue_transfer(packed, region, direction);
  finish();
  if (direction == detail::Direction::to_host) copy_rows(packed, host);
}

Event Queue::start_transfer(const detail::HostRegion& host, std::shared_ptr<std::byte> pinned,
                            const Region& region, detail::Direction direction) {
  while (!pending_.empty() && pending_.front().done.event_->passed()) {
    pending_.erase(pending_.begin());
  }
  // The claim need not last: the driver waits for a transfer whose pages it is asked to lend.
  const auto claim = device_.info().unified_memory ? detail::claim_for_transfer(host) : nullptr;
  if (device_.info().unified_memory && !claim) {
    transfer(host, region, direction);
    return mark();
  }
  enqueue_transfer(host, region, direction);
  try {
    pending_.reserve(pending_.size() + 1);
    Event done = mark();
    pending_.push_back({std::move(done), std::move(pinned)});
  } catch (...) {
    detail::drain(*this);  // Nothing else would keep the memory until the transfer is over.
    throw;
  }
  return pending_.back().done;
}

void Queue::upload(const HostArray& from, const DeviceArray& to) {
  detail::require_shape("the host array", from.shape(), to.shape());
  for (int z = 0; z < from.shape().depth; ++z)
    transfer(detail::host_region(from, z), to.region().slice(z), detail::Direction::to_device);
}

DeviceArray Queue::upload(const HostArray& from) {
  DeviceArray array(device_, from.shape());
  upload(from, array);
  return array;
}

HostArray Queue::download(const DeviceArray& from) {
  HostArray array(from.shape());
  for (int z = 0; z < array.shape().depth; ++z)
    transfer(detail::host_region(array, z), from.region().slice(z), detail::Direction::to_host);
  return array;
}

void Queue::copy(const DeviceArray& from, const DeviceArray& to) {
  detail::require_shape("the copy's target", to.shape(), from.shape());
  copy_region(from.region(), to.region(), CopyOf::pixels);
}

void Queue::copy_region(const Region& from, const Region& to, CopyOf kind) {
  require_own(from.allocation.get(), "the copy's source");
  require_own(to.allocation.get(), "the copy's target");
  require_equal_lengths(from.row_bytes, to.row_bytes);
  if (detail::overlap(from, to))
    throw ParameterError("the source and the target of a copy overlap");
  // A part of an arena is an OpenCL sub-buffer, and PoCL 3 crashes when it copies rows of one.
  if (recording_ || from.allocation->arena() || to.allocation->arena())
    return copy_by_kernel(from, to, kind);
  backend::Queue& queue = live("copy");
  from.allocation->use_on(link_);
  to.allocation->use_on(link_);
  // Slices that lie one below another are the rows of one tall image.
  const auto is_tall = [](const Region& one) { return one.slice_pitch == one.rows * one.pitch; };
  const std::size_t together = is_tall(from) && is_tall(to) ? from.depth : 1;
  for (std::size_t z = 0; z < from.depth; z += together) {
    Region source = from.slice(z), target = to.slice(z);
    source.rows = target.rows = together * from.rows;
    queue.copy(source, target);
    device_.state().meter.note_traffic(&Activity::copies, source);
  }
}

void detail::with_mapping(Queue& queue, const Region& region, Direction direction,
                          const std::function<void(std::byte*)>& use) {
  backend::Queue& live = queue.live("map an image");
  queue.use(region.allocation.get(), "the image");
  DeviceState& device = queue.device().state();
  std::byte* mapped = device.await([&] { return live.map(region, direction); });
  device.meter.note_traffic(&Activity::maps, region);
  const auto unmap = [&] { insist_on([&] { live.unmap(region, mapped); }); };
  try {
    use(mapped);
  } catch (...) {
    unmap();
    throw;
  }
  unmap();
}

}  // namespace bifovea
