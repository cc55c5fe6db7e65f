// Device arrays and batches, and their memory as other libraries see it.
#include "python/core/pixels.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include <bifovea/cuda_interop.hpp>
#include <bifovea/internal/cuda_diversion.hpp>
#include <bifovea/internal/text.hpp>
#include <bifovea/internal/untyped.hpp>

#include "python/core/bindings.hpp"
#include "python/core/library.hpp"

namespace bifovea::python {
namespace {

/// Its slices, rows, columns and channels, or as many of the last three as `rank` says. With
/// `planes` it is a tensor: its slices, planes, rows and columns.
template <class Framework>
nb::object as_ndarray(const Pixels& pixels, int rank, void* data, std::shared_ptr<const void> held,
                      int card, int planes = 0) {
  using Held = std::shared_ptr<const void>;
  const nb::capsule owner(new Held(std::move(held)),
                          [](void* dying) noexcept { delete static_cast<Held*>(dying); });
  const auto [pixel, size, depth] = pixels.array.shape();
  const auto bytes = static_cast<std::size_t>(bytes_in(pixel.element));
  std::array shape{std::size_t(depth), std::size_t(size.height), std::size_t(size.width),
                   std::size_t(pixel.channels)};
  std::array strides{std::int64_t(pixels.array.slice_pitch() / bytes),
                     std::int64_t(pixels.array.pitch() / bytes), std::int64_t{pixel.channels},
                     std::int64_t{1}};
  if (planes > 0) {
    shape = {shape[0], std::size_t(planes), shape[1] / planes, shape[2]};
    strides = {strides[0], strides[1] * (size.height / planes), strides[1], 1};
  }
  const int first = rank == 4 ? 0 : rank == 1 ? 2 : 1;
  return Framework(data, rank, &shape[first], owner, &strides[first], dlpack_type_of(pixel.element),
                   card == Home::host ? nb::device::cpu::value : nb::device::cuda::value,
                   std::max(card, 0))
      .cast();
}

/// `stream` is made to wait for our work, unless it is -1.
nb::object export_pixels(const Pixels& pixels, int rank, int planes, std::intptr_t stream) {
  void* data = nullptr;
  enqueue_on(pixels.device(), [&](Queue& queue) {
    std::ignore = queue.live("give an array to another library");
    queue.use(pixels.array.region().allocation.get(), "the array");
    data = cuda::raw::address(pixels.array.region());
    if (stream == -1) return;
    const Event ready = queue.mark();
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const cuda::Diversion theirs(queue, reinterpret_cast<CUstream_st*>(stream));
    queue.wait_for(ready);
  });
  return as_ndarray<nb::ndarray<nb::array_api>>(
      pixels, rank, data, pixels.array.region().allocation, card_of(pixels.device()), planes);
}

nb::object map_pixels(const Pixels& pixels, int rank) {
  const DeviceInfo& info = pixels.device().info();
  if (pixels.lender || !info.unified_memory || info.backend == "cuda") return nb::none();
  std::shared_ptr<const std::byte> mapped;
  enqueue_on(pixels.device(),
             [&](Queue& queue) { mapped = detail::map_for_reading(queue, pixels.array.region()); });
  return as_ndarray<nb::ndarray<nb::memview, nb::ro>>(
      pixels, rank, const_cast<std::byte*>(mapped.get()), mapped, Home::host);
}

Pixels new_pixels(const Device& device, nb::handle shape, bool is_flat) {
  const ArrayShape wanted = read_shape(shape);
  require_same_process();
  return {without_gil([&] {
    if (!is_flat) return DeviceArray(device, wanted);
    detail::require_range("the length", wanted.size.width, 1, max_image_pixels);
    return DeviceArray(detail::allocate_buffer(device, wanted.size.width, wanted.pixel.bytes()),
                       wanted.pixel);
  })};
}

Batch batch_of(const std::vector<const Pixels*>& parts) {
  if (parts.size() == 1) return parts[0]->to_read();
  std::vector<DeviceArray> images;
  images.reserve(parts.size());
  for (const Pixels* part : parts) images.push_back(part->to_read());
  return images;
}

void bind_batch(nb::module_& module) {
  nb::class_<Batch>(module, "Batch")
      .def("__init__",
           [](Batch* self, const std::vector<const Pixels*>& parts) {
             new (self) Batch(batch_of(parts));
           })
      .def("images",
           [](const Batch& self) {
             std::vector<Pixels> images;
             for (const DeviceArray& image : self) images.push_back({image});
             return images;
           })
      .def("stack",
           [](const Batch& self) -> std::optional<Pixels> {
             if (auto stack = self.stack()) return Pixels{std::move(*stack)};
             return std::nullopt;
           })
      .def("first_shape", [](const Batch& self) { return write_shape(self[0].shape()); });
  module.def("new_batch", [](const Device& device, const nb::list& shapes) {
    std::vector<ArrayShape> all;
    for (const nb::handle shape : shapes) all.push_back(read_shape(shape));
    require_same_process();
    return without_gil([&] { return Batch(device, all); });
  });
}

}  // namespace

Lender::~Lender() {
  try {
    // Not enqueue_on(), since this thread may be tracing.
    without_gil([&] { SharedQueue::of(detail::device_of(loan)).finish(); });
  } catch (const Error&) {
    // A device that has failed reads no more.
  }
}

ElementType element_named(std::string_view dtype, std::string_view what) {
  std::vector<std::string> names;
  for (int number = 0; number <= static_cast<int>(ElementType::boolean); ++number) {
    if (names.emplace_back(name_of(ElementType(number))) == dtype) return ElementType(number);
  }
  throw nb::type_error(
      detail::concat(what, " must be ", detail::one_of(names), ", not ", dtype).c_str());
}

ArrayShape read_shape(nb::handle shape) {
  return {
      {element_named(nb::str(shape[4]).c_str(), "the dtype"), read<int>(shape[2], "the channels")},
      {read<int>(shape[0], "the width"), read<int>(shape[1], "the height")},
      read<int>(shape[3], "the number of images")};
}

nb::tuple write_shape(const ArrayShape& shape) {
  return nb::make_tuple(shape.size.width, shape.size.height, shape.pixel.channels, shape.depth,
                        std::string(name_of(shape.pixel.element)));
}

void bind_pixels(nb::module_& module) {
  nb::class_<Pixels>(module, "Pixels")
      .def("__init__", [](Pixels* self, const Device& device, nb::handle shape,
                          bool is_flat) { new (self) Pixels(new_pixels(device, shape, is_flat)); })
      .def("shape", [](const Pixels& self) { return write_shape(self.array.shape()); })
      .def("device_id", [](const Pixels& self) { return self.device().info().id; })
      .def("part",
           [](const Pixels& self, int first, int count, int x, int y, int width, int height) {
             Pixels part = self;
             part.array = self.array.slices(first, count).view({x, y, width, height});
             return part;
           })
      .def("copy_from",
           [](const Pixels& self, const Pixels& source) {
             const DeviceArray& to = self.to_write("the target");
             const DeviceArray& from = source.to_read();
             enqueue_on(self.device(), [&](Queue& queue) { queue.copy(from, to); });
           })
      .def("export", export_pixels)
      .def("map", map_pixels);
  bind_batch(module);
  module.def("finish_if_idle", [](const Device& device) {
    without_gil([&] { SharedQueue::of(device).finish_if_idle(); });
  });
  module.def("synchronize", [](const Device& device) {
    enqueue_on(device, [](Queue& queue) {
      std::ignore = queue.live("wait for the device");
      queue.finish();
    });
  });
}

}  // namespace bifovea::python
