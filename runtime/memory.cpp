#include <limits>

#include "device_state.hpp"

namespace bifovea::detail {
namespace {

/// Rows start on a cache line, which is also what Intel asks of memory mapped with no copy.
constexpr std::size_t row_alignment = 64;

std::shared_ptr<Allocation> allocate(const Device& device, std::size_t bytes, Placement placement) {
  const DeviceInfo& info = device.info();
  if (bytes > info.max_allocation_bytes) {
    throw DeviceError(concat("a buffer needs ", bytes, " bytes, but the largest that ", info.id,
                             " (", info.name, ") allows is ", info.max_allocation_bytes));
  }
  device.require_memory(bytes, "a buffer");
  return std::make_shared<Allocation>(device, device.state().backend->allocate(bytes, placement),
                                      bytes);
}

/// Kernels address an image with 32-bit offsets.
Region checked_reach(Region region) {
  constexpr std::size_t reach = std::numeric_limits<std::uint32_t>::max();
  if (region.pitch > reach || region.offset > reach || region.offset + span_bytes(region) > reach) {
    throw ParameterError(concat("an image of ", region.rows, " rows, ", region.pitch,
                                " bytes apart, reaches past the limit of 4 GiB"));
  }
  return region;
}

}  // namespace

Allocation::Allocation(Device device, std::unique_ptr<backend::Memory> memory,
                       std::size_t owned_bytes)
    : device_(std::move(device)), memory_(std::move(memory)), owned_bytes_(owned_bytes) {
  DeviceState& state = device_.state();
  state.meter.note_allocated(state.allocated_bytes += owned_bytes_);
}

Allocation::~Allocation() {
  device_.state().allocated_bytes -= owned_bytes_;
}

std::size_t image_pitch(int width, std::size_t pixel_bytes) {
  return round_up(width * pixel_bytes, row_alignment);
}

bool overlap(const Region& a, const Region& b) {
  if (a.allocation != b.allocation) return false;
  const auto apart = [](std::size_t x, std::size_t y) { return x > y ? x - y : y - x; };
  const std::size_t distance = apart(a.offset, b.offset);
  if (distance >= span_bytes(a)) return false;
  const std::size_t across = distance % a.pitch;
  return across < a.row_bytes || a.pitch - across < a.row_bytes;
}

Region allocate_buffer(const Device& device, std::size_t count, std::size_t element_bytes) {
  if (count == 0 || count > std::numeric_limits<std::size_t>::max() / element_bytes) {
    throw ParameterError(concat("a buffer cannot hold ", count, " elements"));
  }
  const std::size_t bytes = count * element_bytes;
  return {allocate(device, bytes, Placement::device), 0, bytes, bytes, 1};
}

Region allocate_image(const Device& device, Size size, std::size_t pixel_bytes,
                      Placement placement) {
  checked_image_size(size);
  Region region = checked_reach({nullptr, 0, image_pitch(size.width, pixel_bytes),
                                 size.width * pixel_bytes, static_cast<std::size_t>(size.height)});
  region.allocation = allocate(device, region.pitch * region.rows, placement);
  return region;
}

std::shared_ptr<std::byte> allocate_pinned(const Device& device, std::size_t bytes) {
  return device.state().backend->allocate_pinned(bytes);
}

Region borrow_image(const Device& device, std::unique_ptr<backend::Memory> memory,
                    std::size_t offset, Size size, std::size_t pitch, std::size_t pixel_bytes,
                    std::size_t alignment) {
  checked_image_size(size);
  if (pitch < size.width * pixel_bytes || pitch % alignment != 0 || offset % alignment != 0) {
    throw ParameterError(concat("an offset of ", offset, " and a pitch of ", pitch,
                                " bytes do not suit rows of ", size.width, " pixels of ",
                                pixel_bytes, " bytes"));
  }
  return checked_reach({std::make_shared<Allocation>(device, std::move(memory), 0), offset, pitch,
                        size.width * pixel_bytes, static_cast<std::size_t>(size.height)});
}

}  // namespace bifovea::detail
