#include <bifovea/graphcut.hpp>
#include <bifovea/scribbles.hpp>
#include <bifovea/subject.hpp>

#include "python/core/bindings.hpp"
#include "python/core/pictures.hpp"

namespace bifovea::python {
namespace {

/// Keeps a solver from holding the caller's pages after a call has returned or thrown.
class ImageRelease {
 public:
  explicit ImageRelease(GraphCut* solver) : solver_(solver) {}
  ImageRelease(const ImageRelease&) = delete;
  ImageRelease& operator=(const ImageRelease&) = delete;
  ~ImageRelease() {
    if (solver_ != nullptr) solver_->release_images();
  }

 private:
  GraphCut* solver_;
};

struct Solver : Bound {
  Solver(const Device& device, Size grid, int connectivity)
      : Bound(device), size(grid), solver(device, grid, {connectivity}) {}

  /// `planes` are pairs of a name and an array: the two terminals, then each axis forward and back.
  nb::tuple solve(const nb::list& planes, bool is_mrf, bool resume, nb::handle out) {
    Call call(session);
    std::vector<nb::handle> arrays;
    std::vector<const Operand*> inputs;
    for (const nb::handle named : planes) {
      const nb::str name(named[0]);
      const nb::object array = named[1];
      // A plane that serves twice is uploaded once.
      const std::size_t first =
          std::ranges::find_if(arrays, [&](nb::handle met) { return met.is(array); }) -
          arrays.begin();
      arrays.push_back(array);
      if (first < inputs.size()) {
        inputs.push_back(inputs[first]);
        continue;
      }
      inputs.push_back(&call.input(array, name.c_str(), forms::int32, size));
    }
    const Operand& labels = call.output(out, forms::grey, size);
    Cut cut;
    call.run([&](Queue& queue) { cut = run(queue, inputs, is_mrf, labels, resume); });
    return nb::make_tuple(labels.result, cut.flow, cut.energy);
  }

  Cut run(Queue& queue, const std::vector<const Operand*>& inputs, bool is_mrf,
          const Image<std::uint8_t>& labels, bool resume) {
    constexpr std::size_t planes_of_four_neighbours = 6;
    const bool diagonals = inputs.size() > planes_of_four_neighbours;
    const auto plane = [&](std::size_t i) { return inputs.at(i)->image<std::int32_t>(); };
    const SolveOptions options{resume, signal_check()};
    const auto may_be_lent = [&](const Operand* input) {
      const Array& array = input->array;
      return queue.device().info().unified_memory && (array.home.on_host() || !array.writable);
    };
    const ImageRelease release(std::ranges::any_of(inputs, may_be_lent) ? &solver : nullptr);
    if (is_mrf) {
      Mrf mrf{plane(0), plane(1), plane(2), plane(4)};
      if (diagonals) std::tie(mrf.down_right, mrf.down_left) = std::pair(plane(6), plane(8));
      return solver.minimise(queue, mrf, labels, options);
    }
    GridGraph graph{plane(0), plane(1), {plane(2), plane(3)}, {plane(4), plane(5)}};
    if (diagonals) {
      graph.down_right.emplace(plane(6), plane(7));
      graph.down_left.emplace(plane(8), plane(9));
    }
    return solver.solve(queue, graph, labels, options);
  }

  Size size;
  GraphCut solver;
};

struct Cutter : Bound {
  Cutter(const Device& device, Size photos, const CutoutParameters& parameters, bool is_bgr)
      : Bound(device), size(photos), bgr(is_bgr), cutout(device, photos, parameters) {
    cutout.cancel_when(signal_check());
  }

  nb::object run(nb::handle photo, nb::handle box, nb::handle scribbles, nb::handle out) {
    Hints hints{read<std::optional<Rect>>(box, "box")};
    Call call(session);
    Operand& input = call.input(photo, "photo", forms::colour, size);
    input.is_bgr = bgr;
    const Operand* marks =
        scribbles.is_none() ? nullptr : &call.input(scribbles, "scribbles", forms::grey, size);
    const Operand& mask = call.output(out, forms::grey, size);
    call.run([&](Queue& queue) {
      if (marks != nullptr) hints.scribbles = marks->image<Mark>();
      cutout.run(queue, input, hints, mask);
    });
    return mask.result;
  }

  nb::object add_stroke(nb::handle points, nb::handle mark, nb::handle radius, nb::handle out) {
    const Stroke stroke{read<Mark>(mark, "mark"),
                        read<std::vector<Stroke::Point>>(points, "each of the points"),
                        read<int>(radius, "radius")};
    return fetch(session, out, forms::grey, size,
                 [&](Queue& queue, auto& mask) { cutout.add_stroke(queue, stroke, mask); });
  }

  nb::object refine(nb::handle scribbles, nb::handle out) {
    return transform(session, scribbles, "scribbles", forms::grey, size, out, forms::grey,
                     [&](Queue& queue, auto& from, auto& to) { cutout.refine(queue, from, to); });
  }

  Size size;
  bool bgr;
  Cutout cutout;
};

nb::tuple scribbles_in(nb::handle painted, nb::handle photo, nb::handle object,
                       nb::handle background) {
  const Picture picture = to_picture(painted, "painted");
  const Array colours = host_array(photo, "photo", forms::colour);
  const ScribbleColours pens{read<Rgb>(object, "object_colour"),
                             read<Rgb>(background, "background_colour")};
  const Scribbles found =
      without_gil([&] { return find_scribbles(picture, colours.view<const Rgb>(), pens); });
  return nb::make_tuple(to_numpy(found.marks, forms::grey),
                        found.stray_colour ? write(*found.stray_colour) : nb::none());
}

nb::object guessed_marks(nb::handle photo, nb::handle saliency, const nb::bytes& faces) {
  const Array colours = host_array(photo, "photo", forms::colour);
  const Array map = host_array(saliency, "saliency", forms::grey);
  const std::vector<Face> found = from_bytes<Face>(faces);
  return to_numpy(without_gil([&] {
                    return guess_marks(colours.view<const Rgb>(), map.view<const std::uint8_t>(),
                                       found);
                  }),
                  forms::grey);
}

}  // namespace

void bind_cuts(nb::module_& module) {
  nb::class_<Solver, Bound>(module, "GraphCut")
      .def("__init__",
           [](Solver* self, const Device& device, nb::handle size, int connectivity) {
             construct(self, device, read<Size>(size), connectivity);
           })
      .def("solve", &Solver::solve, "planes"_a, "is_mrf"_a, "resume"_a, any("out"));
  nb::class_<Cutter, Bound>(module, "Cutout")
      .def(
          "__init__",
          [](Cutter* self, const Device& device, nb::handle size, nb::handle parameters, bool bgr) {
            construct(self, device, read<Size>(size), read<CutoutParameters>(parameters), bgr);
          })
      .def("run", &Cutter::run, any("photo"), any("box"), any("scribbles"), any("out"))
      .def("add_stroke", &Cutter::add_stroke, any("points"), any("mark"), any("radius"), any("out"))
      .def("refine", &Cutter::refine, any("scribbles"), any("out"));
  module.def("guess_marks", guessed_marks, any("photo"), any("saliency"), "faces"_a);
  module.def("find_scribbles", scribbles_in, any("painted"), any("photo"), any("object"),
             any("background"));
}

}  // namespace bifovea::python
