#include <bifovea/imaging.hpp>
#include <bifovea/smoothing.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

using Byte = std::uint8_t;

struct Grey : Bound {
  Grey(const Device& device, bool bgr)
      : Bound(device), converter(device, bgr ? GreyConverter::bgr : GreyConverter::rgb) {}

  nb::object run(nb::handle image, nb::handle out) {
    return transform(session, image, "image", forms::colour, {}, out, forms::grey,
                     [&](Queue& queue, auto& from, auto& to) { converter.run(queue, from, to); });
  }

  GreyConverter converter;
};

struct Resize : Bound {
  Resize(const Device& device, Size input, Size output)
      : Bound(device), from(input), to(output), resizer(device, input, output) {}

  nb::object run(nb::handle image, nb::handle out) {
    Call call(session);
    const Operand& input = call.input(image, "image", forms::grey, from);
    const Operand& output = call.output(out, forms::grey, to);
    call.run([&](Queue& queue) { resizer.run(queue, input, output); });
    return output.result;
  }

  Size from, to;
  Resizer resizer;
};

struct Integrate : Bound {
  Integrate(const Device& device, Size images)
      : Bound(device), size(images), integrator(device, images) {}

  nb::object run(nb::handle image, bool squares, bool tilted, nb::handle out) {
    Call call(session);
    const Operand& input = call.input(image, "image", forms::grey, size);
    const Operand& table =
        call.output(out, squares ? forms::uint64 : forms::uint32, integrator.table_size());
    call.run([&](Queue& queue) {
      if (squares) return integrator.squares(queue, input, table);
      if (!tilted) return integrator.sums(queue, input, table);
      if (!sums) sums.emplace(session.device(), integrator.table_size());
      integrator.sums(queue, input, *sums);
      integrator.tilted(queue, *sums, table);
    });
    return table.result;
  }

  Size size;
  Integrator integrator;
  std::optional<Image<std::uint32_t>> sums;
};

struct Pyramid : Bound {
  Pyramid(const Device& device, Size images, int count, bool centred)
      : Bound(device),
        size(images),
        levels(count),
        pyramid(device, images, count, centred ? GaussianPyramid::centred : GaussianPyramid::even) {
  }

  nb::list run(nb::handle image) {
    Call call(session);
    const Operand& input = call.input(image, "image", forms::plane, size);
    std::vector<const Operand*> outputs(levels);
    for (int i = 0; i < levels; ++i)
      outputs[i] = &call.output(nb::none(), forms::floats, pyramid.level(i).size());
    call.run([&](Queue& queue) {
      input.array.form.sample_bytes == 1 ? pyramid.run(queue, input.image<Byte>())
                                         : pyramid.run(queue, input.image<float>());
      for (int i = 0; i < levels; ++i) queue.copy(pyramid.level(i), outputs[i]->image<float>());
    });
    nb::list results;
    for (const Operand* output : outputs) results.append(output->result);
    return results;
  }

  Size size;
  int levels;
  GaussianPyramid pyramid;
};

struct Separable : Bound {
  Separable(const Device& device, Size images, const std::vector<float>& row_taps,
            const std::vector<float>& column_taps)
      : Bound(device), size(images), separable(device, images, row_taps, column_taps) {}

  nb::object run(nb::handle image, nb::handle out) {
    return filter(session, image, forms::plane, size, out,
                  [&](Queue& queue, const Operand& from, const Operand& to) {
                    from.array.form.sample_bytes == 1
                        ? separable.run(queue, from.image<Byte>(), to.image<Byte>())
                        : separable.run(queue, from.image<float>(), to.image<float>());
                  });
  }

  Size size;
  SeparableFilter separable;
};

struct Remap : Bound {
  Remap(const Device& device, FrameFormat frames, bool fine)
      : Bound(device),
        format(frames),
        remapper(device, frames, fine ? Remapper::fine : Remapper::thirty_seconds) {}

  nb::object run(nb::handle image, nb::handle map, nb::handle out) {
    const Form form = forms::of(format);
    Call call(session);
    const Operand& input = call.input(image, "image", form, format.size);
    const Operand& points = call.input(map, "map", forms::map);
    const Operand& output = call.output(out, form, points.array.size);
    call.run([&](Queue& queue) { remapper.run(queue, input.frame(), points, output.frame()); });
    return output.result;
  }

  FrameFormat format;
  Remapper remapper;
};

}  // namespace

void bind_imaging(nb::module_& module) {
  nb::class_<Grey, Bound>(module, "GreyConverter")
      .def("__init__", construct<Grey, Device, bool>)
      .def("run", &Grey::run, any("image"), any("out"));
  nb::class_<Resize, Bound>(module, "Resizer")
      .def("__init__",
           [](Resize* self, const Device& device, nb::handle from, nb::handle to) {
             construct(self, device, read<Size>(from), read<Size>(to, "size"));
           })
      .def("run", &Resize::run, any("image"), any("out"));
  nb::class_<Integrate, Bound>(module, "Integrator")
      .def("__init__", [](Integrate* self, const Device& device,
                          nb::handle size) { construct(self, device, read<Size>(size)); })
      .def("run", &Integrate::run, any("image"), "squares"_a, "tilted"_a, any("out"));
  nb::class_<Pyramid, Bound>(module, "GaussianPyramid")
      .def("__init__",
           [](Pyramid* self, const Device& device, nb::handle size, nb::handle levels,
              bool centred) {
             construct(self, device, read<Size>(size), read<int>(levels, "levels"), centred);
           })
      .def("run", &Pyramid::run, any("image"));
  module.def("gaussian_taps",
             [](nb::handle sigma) { return write(gaussian_taps(read<double>(sigma, "sigma"))); });
  nb::class_<Separable, Bound>(module, "SeparableFilter")
      .def("__init__",
           [](Separable* self, const Device& device, nb::handle size, nb::handle rows,
              nb::handle columns) {
             construct(self, device, read<Size>(size), read<std::vector<float>>(rows, "row_taps"),
                       read<std::vector<float>>(columns, "column_taps"));
           })
      .def("run", &Separable::run, any("image"), any("out"));
  nb::class_<Remap, Bound>(module, "Remapper")
      .def("__init__", [](Remap* self, const Device& device, nb::handle format,
                          bool fine) { construct(self, device, read<FrameFormat>(format), fine); })
      .def("run", &Remap::run, any("image"), any("map"), any("out"));
}

}  // namespace bifovea::python
