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
  // Some drivers only find out at the first launch that there is no room.
  device.state().pool.trim_to(info.memory_bytes -
                              std::min(info.memory_bytes, device.allocated_bytes() + bytes));
  return std::make_shared<Allocation>(device, bytes, placement);
}

/// Kernels address an image with 32-bit offsets.
Region checked_reach(Region region) {
  constexpr std::size_t reach = std::numeric_limits<std::uint32_t>::max();
  if (region.pitch > reach || region.offset > reach || region.offset + span_bytes(region) > reach) {
    throw ParameterError(concat("an image of ", region.rows * region.depth, " rows, ", region.pitch,
                                " bytes apart, reaches past the limit of 4 GiB"));
  }
  return region;
}

}  // namespace

std::size_t image_pitch(int width, std::size_t pixel_bytes) {
  return round_up(width * pixel_bytes, row_alignment);
}

bool overlap(const Region& a, const Region& b) {
  if (a.allocation != b.allocation) return false;
  if (a.offset > b.offset) return overlap(b, a);
  const std::size_t distance = b.offset - a.offset;
  if (distance >= span_bytes(a)) return false;
  if (a.pitch != b.pitch) return true;

  // Along one axis, `b` starts `ahead` after `a`, or else `period - ahead` before it.
  const auto meet = [](std::size_t ahead, std::size_t period, std::size_t of_a, std::size_t of_b) {
    return ahead < of_a || period - ahead < of_b;
  };
  const std::size_t across = distance % a.pitch;
  if (!meet(across, a.pitch, a.row_bytes, b.row_bytes)) return false;
  if (a.depth == 1 || (b.depth > 1 && a.slice_pitch != b.slice_pitch)) return true;
  const std::size_t slice_rows = a.slice_pitch / a.pitch;
  const std::size_t down = distance / a.pitch + (across < a.row_bytes ? 0 : 1);
  return meet(down % slice_rows, slice_rows, a.rows, b.rows);
}

Region allocate_buffer(const Device& device, std::size_t count, std::size_t element_bytes) {
  if (count == 0 || count > std::numeric_limits<std::size_t>::max() / element_bytes) {
    throw ParameterError(concat("a buffer cannot hold ", count, " elements"));
  }
  const std::size_t bytes = count * element_bytes;
  return {allocate(device, bytes, Placement::device), 0, bytes, bytes, 1};
}

Region allocate_image(const Device& device, Size size, std::size_t pixel_bytes, Placement placement,
                      int depth) {
  checked_image_size(size);
  const std::size_t pitch = image_pitch(size.width, pixel_bytes);
  const auto rows = static_cast<std::size_t>(size.height);
  Region region = checked_reach({nullptr, 0, pitch, size.width * pixel_bytes, rows,
                                 static_cast<std::size_t>(depth), pitch * rows});
  region.allocation = allocate(device, region.slice_pitch * depth, placement);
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
  return checked_reach({std::make_shared<Allocation>(device, std::move(memory)), offset, pitch,
                        size.width * pixel_bytes, static_cast<std::size_t>(size.height)});
}

}  // namespace bifovea::detail
