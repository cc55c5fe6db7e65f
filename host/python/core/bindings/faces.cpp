// Cascades, their training, and saliency, which takes their faces.
#include <nanobind/stl/filesystem.h>

#include <bifovea/saliency.hpp>
#include <bifovea/training.hpp>

#include "io/cascades/cascade_file.hpp"
#include "io/cascades/face_model_bytes.hpp"
#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

using Byte = std::uint8_t;

struct Finder : Bound {
  Finder(const Device& device, const Cascade& cascade, const FaceParameters& parameters,
         bool is_bgr)
      : Bound(device), bgr(is_bgr), detector(device, cascade, parameters) {}

  nb::bytearray run(nb::handle photo) {
    Call call(session);
    Operand& input = call.input(photo, "photo", forms::photo);
    input.is_bgr = bgr;
    std::vector<Face> faces;
    call.run([&](Queue& queue) {
      faces = input.array.form.channels == 1 ? detector.run(queue, input.image<Byte>())
                                             : detector.run(queue, input.image<Rgb>());
    });
    return to_bytes(faces);
  }

  bool bgr;
  FaceDetector detector;
};

std::vector<HostImage<Byte>> copies_of(nb::handle images, const std::string& name) {
  std::vector<HostImage<Byte>> copies;
  for (const nb::handle image : images) {
    const std::string numbered = detail::concat("image ", copies.size(), " of ", name);
    copies.emplace_back(host_array(image, numbered.c_str(), forms::grey).view<const Byte>());
  }
  return copies;
}

struct Trainer : Bound {
  Trainer(const Device& device, const TrainingSet& examples, const TrainingParameters& parameters)
      : Bound(device), trainer(device, examples, parameters) {
    trainer.cancel_when([this] { return stop.load(); });
  }

  /// The poses train on threads of their own, where Python's signal handlers do not run.
  void run(const std::function<void()>& work) {
    Call(session).run([&](Queue&) { run_until_signal(stop, work); });
  }

  nb::list train_stage() {
    std::vector<StageReport> reports;
    run([&] { reports = trainer.train_stage(); });
    nb::list results;
    for (const auto& [classifiers, found, passed] : reports)
      results.append(nb::make_tuple(classifiers, found, passed));
    return results;
  }

  nb::bytes finish() {
    std::string bytes;
    run([&] { bytes = trainer.finish().bytes; });
    return bytes_of_text(bytes);
  }

  std::atomic<bool> stop{false};
  CascadeTrainer trainer;
};

/// Each pose is a name, its crops, and its validation crops.
void make_trainer(Trainer* self, const Device& device, const nb::list& poses, nb::handle scenes,
                  nb::handle parameters) {
  TrainingSet examples{{}, copies_of(scenes, "the negatives")};
  for (const nb::handle pose : poses) {
    const std::string name = nb::str(pose[0]).c_str();
    examples.poses.push_back(
        {name, copies_of(pose[1], name), copies_of(pose[2], "the validation of " + name)});
  }
  construct(self, device, examples, read<TrainingParameters>(parameters));
}

void bind_training(nb::module_& module) {
  nb::class_<Trainer, Bound>(module, "CascadeTrainer")
      .def("__init__", make_trainer)
      .def("train_stage", &Trainer::train_stage)
      .def("finish", &Trainer::finish)
      .def("stages_done",
           [](Trainer& self) {
             return query(self.session, [&](Queue&) { return self.trainer.stages_done(); });
           })
      .def("checkpoint",
           [](Trainer& self) {
             return bytes_of_text(
                 query(self.session, [&](Queue&) { return self.trainer.checkpoint(); }));
           })
      .def("resume", [](Trainer& self, const nb::bytes& checkpoint) {
        Call(self.session).run([&, bytes = text_of(checkpoint)](Queue&) {
          self.trainer.resume(bytes);
        });
      });
}

struct Attention : Bound {
  Attention(const Device& device, Size photos, const SaliencyParameters& parameters, bool is_bgr)
      : Bound(device), size(photos), bgr(is_bgr), saliency(device, photos, parameters) {}

  nb::object run(nb::handle photo, const nb::bytes& records, nb::handle out) {
    const auto faces = from_bytes<Face>(records);
    Call call(session);
    Operand& input = call.input(photo, "photo", forms::photo, size);
    input.is_bgr = bgr;
    const Operand& map = call.output(out, forms::grey, size);
    call.run([&](Queue& queue) {
      input.array.form.channels == 1 ? saliency.run(queue, input.image<Byte>(), map, faces)
                                     : saliency.run(queue, input.image<Rgb>(), map, faces);
    });
    return map.result;
  }

  nb::bytearray fixations(nb::handle count) {
    const int wanted = read<int>(count, "count");
    return to_bytes(
        query(session, [&](Queue& queue) { return saliency.fixations(queue, wanted); }));
  }

  nb::object conspicuity(nb::handle channel, nb::handle out) {
    const auto wanted = read<SaliencyChannel>(channel, "channel");
    return fetch(session, out, forms::grey, size,
                 [&](Queue& queue, auto& map) { saliency.conspicuity(queue, wanted, map); });
  }

  nb::bytes save() {
    return bytes_of_text(query(session, [&](Queue& queue) { return saliency.save(queue); }));
  }

  void load(const nb::bytes& saved) {
    Call(session).run([&, bytes = text_of(saved)](Queue& queue) { saliency.load(queue, bytes); });
  }

  void restart() {
    const Call call(session);
    saliency.restart();
  }

  Size size;
  bool bgr;
  Saliency saliency;
};

void bind_saliency(nb::module_& module) {
  nb::class_<Attention, Bound>(module, "Saliency")
      .def("__init__",
           [](Attention* self, const Device& device, nb::handle size, nb::handle parameters,
              bool bgr) {
             construct(self, device, read<Size>(size), read<SaliencyParameters>(parameters), bgr);
           })
      .def("run", &Attention::run, any("photo"), "faces"_a, any("out"))
      .def("fixations", &Attention::fixations, any("count"))
      .def("conspicuity", &Attention::conspicuity, any("channel"), any("out"))
      .def("save", &Attention::save)
      .def("load", &Attention::load)
      .def("restart", &Attention::restart);
  const auto crop = [](nb::handle map, nb::handle aspect, const nb::bytes& records) {
    const auto faces = from_bytes<Face>(records);
    const Array pixels = host_array(map, "map", forms::grey);
    const auto shape = read<Size>(aspect, "aspect");
    return write(std::optional(
        without_gil([&] { return salient_crop(pixels.view<const Byte>(), shape, faces); })));
  };
  module.def("salient_crop", crop, any("map"), any("aspect"), "faces"_a);
}

}  // namespace

void bind_faces(nb::module_& module) {
  nb::class_<Cascade>(module, "Cascade")
      .def("__init__",
           [](Cascade* self, const nb::bytes& data) {
             const std::string_view bytes = text_of(data);
             construct(self, without_gil([&] { return io::decode_cascade(bytes); }));
           })
      .def("kind", [](const Cascade& self) { return write(self.kind()); })
      .def("window", [](const Cascade& self) { return write(self.window()); })
      .def("stage_count", &Cascade::stage_count);
  module.def("read_cascade_bytes", [](const std::filesystem::path& path) {
    return bytes_of_text(
        without_gil([&] { return io::read_cascade_bytes(path); }, Busy::on_the_host));
  });
  module.def("built_in_cascade_bytes", [] { return bytes_of_text(io::face_model_bytes()); });
  nb::class_<Finder, Bound>(module, "FaceDetector")
      .def(
          "__init__",
          [](Finder* self, const Device& device, const Cascade& cascade, nb::handle parameters,
             bool bgr) { construct(self, device, cascade, read<FaceParameters>(parameters), bgr); })
      .def("run", &Finder::run, any("photo"));
  bind_training(module);
  bind_saliency(module);
}

}  // namespace bifovea::python
