#include <bifovea/labeling.hpp>
#include <bifovea/morphology.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

using Byte = std::uint8_t;

/// Morphology, medians and clean-ups.
struct ByteFilter : Bound {
  ByteFilter(const Device& device, Size images, const std::function<Filter(Size)>& make)
      : Bound(device), size(images), stages(make(images)) {}

  /// A rank filter only picks among its input's values, so a bool mask stays one.
  nb::object rank(nb::handle image, nb::handle out) {
    return filter(session, image, forms::mask, size, out,
                  [&](Queue& queue, auto& from, auto& to) { stages.run(queue, from, to); });
  }

  nb::object clean(nb::handle mask, nb::handle out) {
    return transform(session, mask, "mask", forms::mask, size, out, forms::grey,
                     [&](Queue& queue, auto& from, auto& to) { stages.run(queue, from, to); });
  }

  Size size;
  Filter stages;
};

template <class Kind, class... Arguments>
std::unique_ptr<ByteFilter> make_filter(const Device& device, nb::handle size,
                                        const Arguments&... arguments) {
  const auto images = read<Size>(size);
  const auto make = [&](Size of) -> Filter { return Kind(device, of, arguments...); };
  return without_gil([&] { return std::make_unique<ByteFilter>(device, images, make); });
}

struct Label : Bound {
  Label(const Device& device, Size masks, const LabelParameters& parameters)
      : Bound(device), size(masks), labeler(device, masks, parameters) {}

  nb::tuple run(nb::handle mask, bool wants_labels, bool wants_components, nb::handle out) {
    Call call(session);
    const Operand& input = call.input(mask, "mask", forms::mask, size);
    const Operand* labels = wants_labels ? &call.output(out, forms::int32, size) : nullptr;
    std::vector<Component> components;
    call.run([&](Queue& queue) {
      wants_labels ? labeler.run(queue, input, *labels) : labeler.run(queue, input.image<Byte>());
      if (wants_components) components = labeler.components(queue);
    });
    return nb::make_tuple(wants_labels ? labels->result : nb::none(), to_bytes(components));
  }

  Size size;
  Labeler labeler;
};

}  // namespace

void bind_masks(nb::module_& module) {
  nb::class_<ByteFilter, Bound>(module, "ByteFilter")
      .def("rank", &ByteFilter::rank, any("image"), any("out"))
      .def("clean", &ByteFilter::clean, any("mask"), any("out"));
  module.def("morphology",
             [](const Device& device, nb::handle size, nb::handle operation, nb::handle element) {
               const Array pixels = host_array(element, "element", forms::mask);
               return make_filter<Morphology>(device, size,
                                              read<Morphology::Operation>(operation, "operation"),
                                              Element(pixels.view<const Byte>()));
             });
  module.def("median_filter", [](const Device& device, nb::handle size, nb::handle side) {
    return make_filter<MedianFilter>(device, size, read<int>(side, "side"));
  });
  module.def("mask_cleaner", [](const Device& device, nb::handle size, nb::handle clean_up) {
    return make_filter<MaskCleaner>(device, size, read<CleanUp>(clean_up, "clean_up"));
  });
  module.def("structuring_element", [](int shape, nb::handle size) {
    constexpr std::array makers{rectangle_element, cross_element, ellipse_element};
    return to_numpy(makers.at(shape)(read<Size>(size, "size")), forms::grey);
  });
  module.def("classic_clean_up", [] { return write(CleanUp::classic()); });
  nb::class_<Label, Bound>(module, "Labeler")
      .def("__init__",
           [](Label* self, const Device& device, nb::handle size, nb::handle parameters) {
             construct(self, device, read<Size>(size), read<LabelParameters>(parameters));
           })
      .def("run", &Label::run, any("mask"), "labels"_a, "components"_a, any("out"));
}

}  // namespace bifovea::python
