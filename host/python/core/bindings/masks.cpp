#include <bifovea/labeling.hpp>
#include <bifovea/morphology.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

using Byte = std::uint8_t;

struct Label : Bound {
  Label(const Device& device, Size masks, const LabelParameters& parameters)
      : Bound(device), size(masks), labeler(device, masks, parameters) {}

  nb::tuple run(nb::handle mask, bool wants_labels, bool wants_components, nb::handle out) {
    Call call(session);
    const Operand& input = call.input(mask, "mask", forms::mask, size);
    const Operand* labels = wants_labels ? &call.output(out, forms::int32, size) : nullptr;
    std::vector<Component> components;
    call.run([&](Queue& queue) {
      if (wants_components) std::ignore = queue.live("bring components to the host");
      wants_labels ? labeler.run(queue, input, *labels) : labeler.run(queue, input.image<Byte>());
      if (wants_components) components = labeler.components(queue);
    });
    return nb::make_tuple(wants_labels ? labels->result : nb::none(),
                          as_bytes(std::move(components)));
  }

  Size size;
  Labeler labeler;
};

}  // namespace

void bind_masks(nb::module_& module) {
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
