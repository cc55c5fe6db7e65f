#include <bifovea/cuda_interop.hpp>
#include <bifovea/internal/cuda_decoding.hpp>
#include <bifovea/internal/cuda_diversion.hpp>

#include "cuda/objects.hpp"
#include "device_state.hpp"

namespace bifovea::cuda {
namespace {

const ContextPointer& context_of(const Device& device) {
  const auto* card = dynamic_cast<const Card*>(device.state().backend.get());
  if (card == nullptr) throw ParameterError(device.info().id + " is not a CUDA device");
  return card->context();
}

Stream& backend_of(const Queue& queue, const char* action) {
  context_of(queue.device());
  return static_cast<Stream&>(queue.live(action));
}

/// The end of the allocation that holds the address.
std::optional<Address> end_of_allocation(const Context& context, Address address) {
  Address start = 0;
  std::size_t bytes = 0;
  if (context.attempt(&Driver::cuMemGetAddressRange_v2, &start, &bytes, address) != success)
    return std::nullopt;
  return start + bytes;
}

/// Memory from cuMemMap, such as PyTorch's expandable segments, is one array over many allocations.
bool is_mapped_in_pieces(const Context& context, Address address) {
  unsigned long long piece = 0;
  void* pointer = reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
  if (context.attempt(&Driver::cuMemRetainAllocationHandle, &piece, pointer) != success)
    return false;
  context.release(&Driver::cuMemRelease, piece);
  return true;
}

}  // namespace

detail::Region raw::borrow(const Device& device, void* pixels, Size size, std::size_t pitch,
                           std::size_t pixel_bytes, std::size_t alignment) {
  const auto address = reinterpret_cast<Address>(pixels);
  const Context& context = *context_of(device);
  std::optional<Address> end = end_of_allocation(context, address);
  if (!end) throw ParameterError("the pointer is not to memory of " + device.info().id);
  // Kernels rely on an aligned base, as OpenCL buffers have; the rest goes into the offset.
  const std::size_t offset = address % 16;
  detail::Region region =
      detail::borrow_image(device, std::make_unique<Memory>(address - offset, nullptr), offset,
                           size, pitch, pixel_bytes, alignment);
  const std::size_t needed = detail::span_bytes(region);
  while (*end - address < needed) {
    const std::size_t bytes = *end - address;
    const bool goes_on =
        is_mapped_in_pieces(context, address) && is_mapped_in_pieces(context, *end);
    end = goes_on ? end_of_allocation(context, *end) : std::nullopt;
    if (end) continue;
    throw ParameterError(detail::concat("the image needs ", needed,
                                        " bytes, but the CUDA allocation has only ", bytes,
                                        " from its pointer on"));
  }
  return region;
}

void* raw::address(const detail::Region& region) {
  context_of(region.allocation->device());
  region.allocation->expose();
  return reinterpret_cast<void*>(address_of(region));  // NOLINT(performance-no-int-to-ptr)
}

CUctx_st* context_for_decoder(const Device& device) {
  return context_of(device)->handle();
}

detail::Region decoded_plane(const Device& device, const detail::HostRegion& plane) {
  const auto address = reinterpret_cast<Address>(plane.data);
  const std::size_t offset = address % 16;
  return {std::make_shared<detail::Allocation>(device,
                                               std::make_unique<Memory>(address - offset, nullptr)),
          offset, plane.pitch, plane.row_bytes, plane.rows};
}

Queue wrap_stream(const Device& device, CUstream_st* stream, Timing timing) {
  return {device, std::make_unique<Stream>(context_of(device), stream, timing), timing};
}

CUstream_st* stream_of(const Queue& queue) {
  return backend_of(queue, "give out the stream").handle();
}

Diversion::Diversion(Queue& queue, CUstream_st* stream)
    : diverted_(backend_of(queue, "change the stream")), before_(diverted_.switch_to(stream)) {}

Diversion::~Diversion() {
  diverted_.switch_to(before_);
}

}  // namespace bifovea::cuda
