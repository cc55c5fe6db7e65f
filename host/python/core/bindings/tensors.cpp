// Tensors for networks. bifovea/_tensor.py brings the images and their boxes to the device.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <bifovea/tensor.hpp>

#include "python/core/bindings.hpp"
#include "python/core/pixels.hpp"

namespace bifovea::python {
namespace {

/// Images that one launch takes, and their boxes if they have any.
using TensorPart = std::pair<Pixels, std::optional<Pixels>>;

struct BoundTensorMaker {
  /// The parts' crops follow one another in the tensor.
  Pixels run(const std::vector<TensorPart>& parts) {
    const std::lock_guard held(turn);
    const auto boxes_of = [](const TensorPart& part) {
      return part.second ? std::optional(part.second->to_read()) : std::nullopt;
    };
    int crops = 0;
    for (const TensorPart& part : parts)
      crops += TensorMaker::crops_of(part.first.to_read(), boxes_of(part));
    std::optional<DeviceArray> tensor;
    enqueue_on(device, [&](Queue& queue) {
      const PixelType given = parts.at(0).first.array.pixel();
      if (!maker || given != pixel) maker = TensorMaker(device, given, settings);
      pixel = given;
      tensor = maker->allocate(crops);
      int first = 0;
      for (const TensorPart& part : parts) {
        const int count = TensorMaker::crops_of(part.first.array, boxes_of(part));
        maker->run(queue, part.first.array, boxes_of(part), tensor->slices(first, count));
        first += count;
      }
    });
    return {*tensor};
  }

  Device device;
  Settings settings;
  PixelType pixel = {};
  std::optional<TensorMaker> maker = {};
  Turn turn = {};
};

}  // namespace

void bind_tensors(nb::module_& module) {
  nb::class_<BoundTensorMaker>(module, "TensorMaker")
      .def("__init__",
           [](BoundTensorMaker* self, const Device& device, const nb::dict& settings) {
             new (self)
                 BoundTensorMaker{device, read_settings(find_operation("to_tensor"), settings)};
           })
      .def("run", &BoundTensorMaker::run);
}

}  // namespace bifovea::python
