// Solves that take whole DeviceArrays and wait: many labels, seams, volumes and mattes.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <bifovea/many_labels.hpp>
#include <bifovea/matting.hpp>

#include "python/core/bindings.hpp"
#include "python/core/pixels.hpp"

namespace bifovea::python {
namespace {

using PixelList = std::vector<Pixels>;
using Planes = std::optional<Pixels>;

std::optional<Image<std::int32_t>> integers_of(const Planes& planes) {
  return planes ? std::optional(planes->to_read().image<std::int32_t>()) : std::nullopt;
}

/// It may be called without the GIL. The caller's argument keeps the function alive.
template <class... Figures>
std::function<void(Figures...)> reporter(nb::handle progress) {
  if (progress.is_none()) return {};
  return [progress](Figures... figures) {
    heed_interruptions();
    const nb::gil_scoped_acquire held;
    call_with(progress, nb::make_tuple(figures...));
  };
}

/// Gives `solve` the shared queue, and a new array of the width and height of `like`.
template <class Solve>
Pixels solve_into(const Pixels& like, PixelType pixel, int depth, const Solve& solve) {
  std::optional<DeviceArray> result;
  enqueue_on(like.device(), [&](Queue& queue) {
    std::ignore = queue.live("wait for a solve");
    solve(queue, result.emplace(like.device(), ArrayShape{pixel, like.array.shape().size, depth}));
  });
  return {result.value()};
}

std::pair<Pixels, std::int64_t> minimise_labels(const Pixels& costs, const Pixels& pairwise,
                                                const Planes& right, const Planes& down,
                                                const Planes& start, int passes, int cycles,
                                                nb::handle progress) {
  const LabelEnergy energy{costs.to_read(), pairwise.to_read().image<std::int32_t>(),
                           integers_of(right), integers_of(down)};
  const MinimiseOptions options{passes, cycles, integers_of(start),
                                reporter<int, std::int64_t>(progress), signal_check()};
  const ArrayShape shape = energy.costs.shape();
  Minimum found;
  const Pixels labels =
      solve_into(costs, forms::int32, 1, [&](Queue& queue, const DeviceArray& result) {
        found = LabelMinimiser(queue.device(), shape.size, shape.depth)
                    .run(queue, energy, result.image<std::int32_t>(), options);
      });
  return {labels, found.energy};
}

std::tuple<Pixels, std::int64_t, Pixels> find_seams(const PixelList& images, const PixelList& masks,
                                                    nb::handle progress) {
  std::vector<AlignedPicture> pictures;
  for (std::size_t i = 0; i < images.size(); ++i)
    pictures.push_back(
        {images[i].to_read().image<Rgb>(), masks.at(i).to_read().image<std::uint8_t>()});
  const MinimiseOptions options{.progress = reporter<int, std::int64_t>(progress),
                                .cancelled = signal_check()};
  std::int64_t energy = 0;
  std::optional<DeviceArray> panorama;
  const Pixels labels =
      solve_into(images.at(0), forms::int32, 1, [&](Queue& queue, const DeviceArray& result) {
        const Size size = result.shape().size;
        SeamFinder finder(queue.device(), size, static_cast<int>(pictures.size()));
        energy = finder.run(queue, pictures, result.image<std::int32_t>(), options).energy;
        finder.compose(queue,
                       panorama.emplace(queue.device(), ArrayShape{{ElementType::u8, 4}, size}));
      });
  return {labels, energy, {panorama.value()}};
}

std::pair<Pixels, std::int64_t> cut_volume(const PixelList& planes, nb::handle progress) {
  const auto plane = [&](std::size_t i) { return planes.at(i).to_read(); };
  const VolumeGraph graph{
      plane(0), plane(1), {plane(2), plane(3)}, {plane(4), plane(5)}, {plane(6), plane(7)}};
  const SolveOptions options{false, signal_check(), reporter<std::int64_t>(progress)};
  const ArrayShape shape = graph.source.shape();
  std::int64_t flow = 0;
  const Pixels labels =
      solve_into(planes[0], forms::grey, shape.depth, [&](Queue& queue, const DeviceArray& result) {
        flow = VolumeCut(queue.device(), shape.size, shape.depth)
                   .solve(queue, graph, result, options)
                   .flow;
      });
  return {labels, flow};
}

nb::tuple label_volume(const Pixels& mask, int connectivity, int min_area) {
  const ArrayShape shape = mask.array.shape();
  std::vector<VolumeComponent> components;
  const Pixels labels =
      solve_into(mask, forms::int32, shape.depth, [&](Queue& queue, const DeviceArray& result) {
        VolumeLabeler labeler(queue.device(), shape.size, shape.depth, {connectivity, min_area});
        labeler.run(queue, mask.array, result);
        components = labeler.components(queue);
      });
  return nb::make_tuple(labels, as_bytes(std::move(components)));
}

Pixels matte(const Pixels& photo, const Pixels& trimap, bool wants_colours, nb::handle progress) {
  const SolveOptions options{false, signal_check(), reporter<std::int64_t>(progress)};
  const Size size = photo.array.shape().size;
  return solve_into(
      photo, wants_colours ? PixelType{ElementType::u8, 4} : forms::floats, 1,
      [&](Queue& queue, const DeviceArray& result) {
        Matter matter(queue.device(), size);
        matter.run(queue, photo.array.image<Rgb>(), trimap.array.image<std::uint8_t>(),
                   wants_colours ? Image<float>(queue.device(), size) : result.image<float>(),
                   options);
        if (wants_colours) matter.write_foreground(queue, result);
      });
}

Pixels make_trimap(const Pixels& mask, std::optional<int> radius) {
  const Size size = mask.array.shape().size;
  return solve_into(mask, forms::grey, 1, [&](Queue& queue, const DeviceArray& result) {
    Matter(queue.device(), size)
        .write_trimap(queue, mask.array.image<std::uint8_t>(),
                      radius.value_or(Matter::usual_radius(size)), result.image<std::uint8_t>());
  });
}

}  // namespace

void bind_large_cuts(nb::module_& module) {
  module.def("minimise_labels", minimise_labels, "costs"_a, "pairwise"_a, any("right"), any("down"),
             any("start"), "passes"_a, "cycles"_a, any("progress"));
  module.def("find_seams", find_seams, "images"_a, "masks"_a, any("progress"));
  module.def("cut_volume", cut_volume, "planes"_a, any("progress"));
  module.def("label_volume", label_volume);
  module.def("matte", matte, "photo"_a, "trimap"_a, "wants_colours"_a, any("progress"));
  module.def("make_trimap", make_trimap, "mask"_a, any("radius"));
}

}  // namespace bifovea::python
