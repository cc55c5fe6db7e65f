#include "runtime/device_state.hpp"
#include "runtime/failed_waits.hpp"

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

void Queue::enqueue_transfer(const detail::HostRegion& host, const Region& region,
                             detail::Direction direction) {
  backend::Queue& queue = live("transfer");
  require_own(region.allocation.get(), "the buffer or image");
  require_equal_lengths(host.row_bytes, region.row_bytes);
  queue.transfer(host, region, direction);
  device_.state().meter.note_traffic(
      direction == detail::Direction::to_device ? &Activity::uploads : &Activity::downloads,
      region);
}

void Queue::transfer(const detail::HostRegion& host, const Region& region,
                     detail::Direction direction) {
  enqueue_transfer(host, region, direction);
  finish();
}

Event Queue::start_transfer(const detail::HostRegion& host, std::shared_ptr<std::byte> pinned,
                            const Region& region, detail::Direction direction) {
  while (!pending_.empty() && pending_.front().done.event_->passed()) {
    pending_.erase(pending_.begin());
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

void Queue::copy_region(const Region& from, const Region& to) {
  backend::Queue& queue = live("copy");
  require_own(from.allocation.get(), "the copy's source");
  require_own(to.allocation.get(), "the copy's target");
  require_equal_lengths(from.row_bytes, to.row_bytes);
  if (detail::overlap(from, to))
    throw ParameterError("the source and the target of a copy overlap");
  queue.copy(from, to);
  device_.state().meter.note_traffic(&Activity::copies, from);
}

void detail::with_mapping(Queue& queue, const Region& region, Direction direction,
                          const std::function<void(std::byte*)>& use) {
  backend::Queue& live = queue.live("map an image");
  queue.require_own(region.allocation.get(), "the image");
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
