// Copies between our arrays and those of other libraries, whatever their rank.
#include <bifovea/cuda_interop.hpp>
#include <bifovea/internal/cuda_diversion.hpp>
#include <bifovea/internal/host_loan.hpp>
#include <bifovea/internal/untyped.hpp>

#include "python/core/bindings.hpp"
#include "python/core/library.hpp"
#include "python/core/pixels.hpp"

namespace bifovea::python {
namespace {

using detail::Direction;

/// Its bytes, or 0 unless they lie in C's order with no gaps.
std::size_t packed_bytes(const Layout& layout) {
  if (!layout.element || layout.swapped || layout.rank > std::ssize(layout.shape)) return 0;
  std::int64_t bytes = bytes_in(*layout.element);
  if (reinterpret_cast<std::uintptr_t>(layout.data) % bytes != 0) return 0;
  for (int axis = layout.rank - 1; axis >= 0; --axis) {
    if (layout.shape[axis] != 1 && layout.strides[axis] != bytes) return 0;
    bytes *= layout.shape[axis];
  }
  return bytes;
}

nb::tuple describe_any(nb::handle array, const char* name) {
  const Layout layout = layout_of(array, library_of(array, name), name, nullptr);
  return nb::make_tuple(layout.element ? std::string(name_of(*layout.element)) : std::string(),
                        layout.card, packed_bytes(layout) > 0);
}

/// One of another library's arrays, and the images that it holds.
struct Foreign {
  Layout layout;
  std::optional<CUstream_st*> stream;
  std::span<const DeviceArray> images;
};

void copy_on_card(Queue& queue, const Foreign& foreign, Direction direction) {
  if (foreign.stream) {
    const auto mark_theirs = [&] {
      const cuda::Diversion theirs(queue, *foreign.stream);
      return queue.mark();
    };
    queue.wait_for(mark_theirs());
  }
  std::byte* data = foreign.layout.data;
  for (const detail::Region& run : detail::joined_rows(foreign.images)) {
    // Borrowed as one pixel, since a run may have more rows than an image can.
    const std::size_t bytes = run.row_bytes * run.rows;
    detail::Region theirs = cuda::raw::borrow(queue.device(), data, {1, 1}, bytes, bytes, 1);
    theirs.pitch = theirs.row_bytes = run.row_bytes;
    theirs.rows = run.rows;
    const Image<std::byte> packed(theirs), ours(run);
    direction == Direction::to_device ? queue.copy(packed, ours) : queue.copy(ours, packed);
    data += bytes;
  }
}

/// There is a packed array for each image, or one for all. It waits, so that they may be dropped.
void move_pixels(const Batch& batch, const nb::list& arrays, bool to_device) {
  const Device& device = detail::device_of(batch[0].region());
  const Direction direction = to_device ? Direction::to_device : Direction::to_host;
  CUstream_st* own_stream = nullptr;
  enqueue_on(device, [&](Queue& queue) {
    std::ignore =
        queue.live(to_device ? "take in an array of another library" : "bring pixels to the host");
    if (card_of(device) != Home::host) own_stream = cuda::stream_of(queue);
  });
  const std::span<const DeviceArray> images(batch.begin(), batch.end());
  std::vector<Foreign> all;
  for (const nb::handle array : arrays) {
    const Library& library = library_of(array, "the array");
    Foreign one{layout_of(array, library, "the array", own_stream),
                {},
                arrays.size() == 1 ? images : images.subspan(all.size(), 1)};
    std::size_t bytes = 0;
    for (const DeviceArray& image : one.images)
      bytes += image.region().row_bytes * image.region().rows;
    if (packed_bytes(one.layout) != bytes)
      throw ParameterError("an array changed while it was copied");
    if (one.layout.card != Home::host) {
      require_card(one.layout.card, device, "the array");
      one.stream = Home{&library, one.layout.card}.current_stream();
    }
    all.push_back(std::move(one));
  }
  enqueue_on(device, [&](Queue& queue) {
    for (const Foreign& one : all) {
      one.layout.card == Home::host
          ? detail::transfer_packed(queue, one.images, one.layout.data, direction)
          : copy_on_card(queue, one, direction);
    }
    queue.finish();
  });
}

/// Nothing unless the device can read that packed host array where it lies.
std::optional<Pixels> lend_pixels(const Device& device, nb::handle array, nb::handle shape) {
  const ArrayShape wanted = read_shape(shape);
  const Layout layout = layout_of(array, library_of(array, "the array"), "the array", nullptr);
  const auto [rows, depth] = std::pair<std::size_t, std::size_t>(wanted.size.height, wanted.depth);
  if (layout.card != Home::host || packed_bytes(layout) != wanted.row_bytes() * rows * depth)
    return {};
  const detail::HostRegion host{layout.data, wanted.row_bytes(), wanted.row_bytes(), rows * depth};
  require_same_process();
  std::optional<detail::Region> loan = without_gil([&] {
    return detail::lend_regions(device, {&host, 1})[0];
  });
  if (!loan) return std::nullopt;
  loan->rows = rows;
  loan->depth = depth;
  loan->slice_pitch = rows * loan->pitch;
  return Pixels{{*loan, wanted.pixel},
                true,
                std::make_shared<Lender>(
                    nb::make_tuple(array, layout.capsule ? layout.capsule : nb::none()), *loan)};
}

}  // namespace

void bind_moving(nb::module_& module) {
  module.def("describe_any", describe_any);
  module.def("move_pixels", move_pixels);
  module.def("lend_pixels", lend_pixels);
}

}  // namespace bifovea::python
