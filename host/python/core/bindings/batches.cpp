// The algorithms on batches. bifovea/_batches.py brings the images to the device and back.
#include <nanobind/stl/vector.h>

#include <bifovea/batch_algorithms.hpp>
#include <bifovea/internal/side_by_side.hpp>
#include <bifovea/per_pixel.hpp>

#include "python/core/bindings.hpp"
#include "python/core/pixels.hpp"

namespace bifovea::python {
namespace {

/// An algorithm, and what each of them needs besides.
template <class Algorithm>
struct Batched {
  template <class... Arguments>
  Batched(const Device& on, bool is_bgr, const Arguments&... arguments)
      : device(on), bgr(is_bgr), algorithm(on, arguments...) {}

  template <class Work>
  void run(const Work& work) {
    const std::lock_guard held(turn);
    enqueue_on(device, work);
  }

  /// For work that ends on the host.
  template <class Work>
  void run_and_wait(const Work& work) {
    run([&](Queue& queue) {
      std::ignore = queue.live("bring results to the host");
      work(queue);
    });
  }

  Batch in_rgb(Queue& queue, const Batch& images) {
    const auto is_colour = [](const DeviceArray& image) { return image.pixel().channels == 3; };
    if (!bgr || std::ranges::none_of(images, is_colour)) return images;
    Batch swapped(device, images.shapes());
    detail::with_packed(queue, {images}, {swapped}, [&](std::span<const Batch> packed) {
      swaps.run(queue, packed, 0, images.size(),
                [](Queue& on, std::size_t, std::span<const DeviceArray> pair) {
                  // A channel beyond a grey image's one is that one.
                  PerPixel("a[2 - channel()]", pair[0].pixel().element)
                      .run(on, {{"a", pair[0]}}, pair[1]);
                });
    });
    return swapped;
  }

  Device device;
  bool bgr;
  Algorithm algorithm;
  Turn turn = {};
  detail::SideBySide swaps = {};
};

template <class Entry>
nb::list to_list_of_bytes(const Lists<Entry>& lists) {
  nb::list all;
  for (const std::vector<Entry>& list : lists) all.append(to_bytes(list));
  return all;
}

template <class Algorithm>
nb::class_<Batched<Algorithm>> bind_cameras(nb::module_& module, const char* name) {
  using Self = Batched<Algorithm>;
  return nb::class_<Self>(module, name)
      .def("frames_seen",
           [](Self& self) {
             const std::lock_guard held(self.turn);
             return self.algorithm.models().frames_seen();
           })
      .def("set_parameters",
           [](Self& self, nb::handle parameters) {
             const auto next = read<BackgroundParameters>(parameters);
             const std::lock_guard held(self.turn);
             self.algorithm.models().set_parameters(next);
           })
      .def("backgrounds",
           [](Self& self) {
             Batch images;
             self.run([&](Queue& queue) {
               images = Batch(self.device, self.algorithm.models().shapes());
               self.algorithm.models().draw_backgrounds(queue, images);
             });
             return images;
           })
      .def("save",
           [](Self& self) {
             std::vector<std::string> saved;
             self.run_and_wait([&](Queue& queue) { saved = self.algorithm.models().save(queue); });
             nb::list all;
             for (const std::string& one : saved) all.append(bytes_of_text(one));
             return all;
           })
      .def("load", [](Self& self, const nb::list& shapes, const nb::list& states) {
        std::vector<ArrayShape> frames;
        std::vector<std::string> saved;
        for (const nb::handle shape : shapes) frames.push_back(read_shape(shape));
        for (const nb::handle state : states)
          saved.emplace_back(text_of(nb::cast<nb::bytes>(state)));
        self.run_and_wait(
            [&](Queue& queue) { self.algorithm.models().load(queue, frames, saved); });
      });
}

void bind_batched_motion(nb::module_& module) {
  using Models = Batched<BatchBackgroundModel>;
  using Detectors = Batched<BatchMotionDetector>;
  bind_cameras<BatchBackgroundModel>(module, "BatchBackgroundModel")
      .def("__init__",
           [](Models* self, const Device& device, nb::handle model, int bits) {
             construct(self, device, false, read<BackgroundParameters>(model), bits);
           })
      .def("run", [](Models& self, const Batch& frames) {
        Batch masks;
        self.run([&](Queue& queue) {
          self.algorithm.run(queue, frames, masks = batch_like(self.device, frames, {}));
        });
        return masks;
      });
  bind_cameras<BatchMotionDetector>(module, "BatchMotionDetector")
      .def("__init__",
           [](Detectors* self, const Device& device, nb::handle parameters, const nb::list& ignore,
              int bits) { construct(self, device, false, read_motion(parameters, ignore), bits); })
      .def("run",
           [](Detectors& self, const Batch& frames) {
             Lists<Component> found;
             self.run_and_wait([&](Queue& queue) { found = self.algorithm.run(queue, frames); });
             return to_list_of_bytes(found);
           })
      .def("masks", [](Detectors& self, bool raw) {
        Batch masks;
        self.run([&](Queue& queue) {
          std::vector<ArrayShape> shapes = self.algorithm.models().shapes();
          for (ArrayShape& shape : shapes) shape.pixel = {};
          masks = Batch(self.device, shapes);
          raw ? self.algorithm.draw_raw_masks(queue, masks)
              : self.algorithm.draw_masks(queue, masks);
        });
        return masks;
      });
}

void bind_batched_lists(nb::module_& module) {
  using Labelers = Batched<BatchLabeler>;
  using Finders = Batched<BatchFaceDetector>;
  nb::class_<Labelers>(module, "BatchLabeler")
      .def("__init__",
           [](Labelers* self, const Device& device, nb::handle parameters) {
             construct(self, device, false, read<LabelParameters>(parameters));
           })
      .def("run", [](Labelers& self, const Batch& masks, bool wants_labels, bool wants_components) {
        Batch labels;
        Lists<Component> found;
        const auto work = [&](Queue& queue) {
          if (wants_labels) labels = batch_like(self.device, masks, forms::int32);
          if (!wants_components) return self.algorithm.label(queue, masks, labels);
          found = wants_labels ? self.algorithm.run(queue, masks, labels)
                               : self.algorithm.run(queue, masks);
        };
        wants_components ? self.run_and_wait(work) : self.run(work);
        return nb::make_tuple(labels, to_list_of_bytes(found));
      });
  nb::class_<Finders>(module, "BatchFaceDetector")
      .def(
          "__init__",
          [](Finders* self, const Device& device, const Cascade& cascade, nb::handle parameters,
             bool bgr) { construct(self, device, bgr, cascade, read<FaceParameters>(parameters)); })
      .def("run", [](Finders& self, const Batch& photos) {
        Lists<Face> found;
        self.run_and_wait(
            [&](Queue& queue) { found = self.algorithm.run(queue, self.in_rgb(queue, photos)); });
        return to_list_of_bytes(found);
      });
}

void bind_batched_images(nb::module_& module) {
  using Operations = Batched<BatchOperation>;
  using Matchers = Batched<BatchStereoPipeline>;
  using Attentions = Batched<BatchSaliency>;
  nb::class_<Operations>(module, "BatchOperation")
      .def("__init__",
           [](Operations* self, const Device& device, const std::string& name,
              const nb::dict& settings) {
             construct(self, device, false, name, read_settings(find_operation(name), settings));
           })
      .def("tabulate",
           [](Operations& self, const std::vector<Batch>& inputs) {
             std::vector<ResultTable> tables;
             self.run([&](Queue& queue) { tables = self.algorithm.tabulate(queue, inputs); });
             nb::list all;
             for (ResultTable& table : tables) all.append(write_table(std::move(table)));
             return all;
           })
      .def("run", [](Operations& self, const std::vector<Batch>& inputs) {
        std::vector<Batch> results;
        self.run([&](Queue& queue) { results = self.algorithm.run(queue, inputs); });
        return results;
      });
  nb::class_<Matchers>(module, "BatchMatcher")
      .def(
          "__init__",
          [](Matchers* self, const Device& device, int bits, nb::handle method, bool semi_global,
             bool fill, nb::handle rig, bool bgr, float min_confidence) {
            construct(self, device, bgr,
                      read_stereo(method, semi_global, fill, rig, min_confidence), bits);
          },
          "device"_a, "bits"_a, "method"_a, "semi_global"_a, "fill"_a, any("rig"), "bgr"_a,
          "min_confidence"_a)
      .def("run", [](Matchers& self, const Batch& left, const Batch& right) {
        Batch maps;
        self.run([&](Queue& queue) {
          maps = batch_like(self.device, left, forms::int16);
          self.algorithm.run(queue, self.in_rgb(queue, left), self.in_rgb(queue, right), maps);
        });
        return maps;
      });
  nb::class_<Attentions>(module, "BatchSaliency")
      .def("__init__",
           [](Attentions* self, const Device& device, nb::handle parameters, bool bgr) {
             construct(self, device, bgr, read<SaliencyParameters>(parameters));
           })
      .def("run", [](Attentions& self, const Batch& photos) {
        Batch maps;
        self.run([&](Queue& queue) {
          self.algorithm.run(queue, self.in_rgb(queue, photos),
                             maps = batch_like(self.device, photos, {}));
        });
        return maps;
      });
}

}  // namespace

void bind_batches(nb::module_& module) {
  bind_batched_images(module);
  bind_batched_lists(module);
  bind_batched_motion(module);
}

}  // namespace bifovea::python
