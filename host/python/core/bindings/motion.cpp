#include <bifovea/motion.hpp>

#include "python/core/bindings.hpp"

namespace bifovea::python {
namespace {

/// Whatever has a background model.
struct Modelled : Bound {
  Modelled(const Device& device, FrameFormat frames) : Bound(device), format(frames) {}

  /// Called within a Call.
  virtual BackgroundModel& model() = 0;

  nb::object background(nb::handle out) {
    return fetch(session, out, forms::of(format), format.size,
                 [&](Queue& queue, auto& image) { model().draw_background(queue, image.frame()); });
  }

  nb::bytes save() {
    return bytes_of_text(query(session, [&](Queue& queue) { return model().save(queue); }));
  }

  void load(const nb::bytes& saved) {
    Call(session).run([&, bytes = text_of(saved)](Queue& queue) { model().load(queue, bytes); });
  }

  void set_parameters(nb::handle parameters) {
    const auto next = read<BackgroundParameters>(parameters);
    const Call call(session);
    model().set_parameters(next);
  }

  virtual std::int64_t frames_seen() {
    const Call call(session);
    return model().frames_seen();
  }

  FrameFormat format;
};

struct Background final : Modelled {
  Background(const Device& device, FrameFormat frames, const BackgroundParameters& parameters)
      : Modelled(device, frames), own(device, frames, parameters) {}

  BackgroundModel& model() override { return own; }

  nb::object run(nb::handle frame, nb::handle out) {
    return transform(session, frame, "frame", forms::of(format), format.size, out, forms::grey,
                     [&](Queue& queue, auto& from, auto& to) { own.run(queue, from.frame(), to); });
  }

  BackgroundModel own;
};

struct Detector final : Modelled {
  Detector(const Device& device, FrameFormat frames, const MotionParameters& parameters)
      : Modelled(device, frames), detector(device, frames, parameters) {}

  BackgroundModel& model() override { return detector.model(); }

  nb::bytearray run(nb::handle frame) {
    Call call(session);
    const Operand& input = call.input(frame, "frame", forms::of(format), format.size);
    std::vector<Component> objects;
    call.run([&](Queue& queue) { objects = detector.run(queue, input.frame()); });
    has_run = true;
    return to_bytes(objects);
  }

  nb::tuple observe(nb::handle frame) {
    Call call(session);
    const Operand& input = call.input(frame, "frame", forms::of(format), format.size);
    std::optional<Observation> seen;
    call.run([&](Queue& queue) { seen = detector.observe(queue, input.frame()); });
    has_run = true;
    const auto& [objects, foreground] = seen.value();
    return nb::make_tuple(
        to_bytes(objects),
        to_numpy(HostImage<Foreground::Cell>(foreground.cells), PixelType{ElementType::u8, 4}),
        foreground.cell_side, write(format.size));
  }

  nb::object mask(bool raw, nb::handle out) {
    if (!has_run) throw ParameterError("there is no mask before the first run");
    return fetch(session, out, forms::grey, format.size, [&](Queue& queue, const Operand& to) {
      raw ? copy_frame(queue, detector.raw_mask(), to) : detector.draw_mask(queue, to);
    });
  }

  MotionDetector detector;
  bool has_run = false;
};

HostFrame host_frame(const Array& array) {
  if (bytes_in(array.form.element) == 1) {
    return array.form.channels == 1 ? HostFrame(array.view<const std::uint8_t>())
                                    : array.view<const Rgb>();
  }
  return array.form.channels == 1 ? HostFrame(array.view<const std::uint16_t>())
                                  : array.view<const Rgb16>();
}

struct Stream final : Modelled {
  Stream(const Device& device, FrameFormat frames, const MotionParameters& parameters,
         StreamMasks masks)
      : Modelled(device, frames), stream(device, frames, parameters, masks) {
    for (int i = 0; i < MotionStream::depth; ++i)
      copies.push_back(make_frame<PinnedImage>(device, frames));
  }

  /// The stream has queues of its own, so its work must be over before another queue's starts.
  BackgroundModel& model() override {
    stream.queue().finish();
    return stream.model();
  }

  std::int64_t frames_seen() override {
    const Call call(session);
    return stream.model().frames_seen();
  }

  /// It copies the frame, since readers of video often fill the same array again.
  void submit(nb::handle frame) {
    const Array array = host_array(frame, "frame", forms::of(format));
    require_shape(array, "frame", format.size);
    const auto copy = [&]<class Pixel>(HostView<const Pixel> from) {
      const auto& pinned = std::get<PinnedImage<Pixel>>(copies[submitted % copies.size()]);
      // With every copy pending, the stream refuses the frame.
      for (int y = 0; y < format.size.height && stream.pending() < MotionStream::depth; ++y)
        std::copy_n(from.row(y), format.size.width, pinned.view().row(y));
      stream.submit(PinnedFrame(pinned));
      ++submitted;
    };
    const Call call(session);
    without_gil([&] { std::visit(copy, host_frame(array)); });
  }

  nb::tuple collect() {
    const Call call(session);
    const MotionResult result = without_gil([&] { return stream.collect(); });
    const auto image = [](const auto& mask) {
      return mask ? to_numpy(*mask, forms::grey) : nb::none();
    };
    return nb::make_tuple(to_bytes(result.objects), image(result.mask), image(result.raw_mask));
  }

  int pending() {
    const Call call(session);
    return stream.pending();
  }

  MotionStream stream;
  std::vector<PinnedFrame> copies;
  std::size_t submitted = 0;
};

}  // namespace

MotionParameters read_motion(nb::handle parameters, const nb::list& ignore) {
  auto motion = read<MotionParameters>(parameters);
  for (const nb::handle mask : ignore)
    motion.ignore.emplace(host_array(mask, "ignore", forms::mask).view<const std::uint8_t>());
  return motion;
}

void bind_motion(nb::module_& module) {
  module.def("usual_min_area",
             [](nb::handle size) { return usual_min_area(read<Size>(size, "size")); });
  module.attr("stream_depth") = MotionStream::depth;
  module.def("default_clean_up", [](nb::handle model) {
    return write(default_clean_up(read<BackgroundParameters>(model)));
  });
  nb::class_<Modelled, Bound>(module, "Modelled")
      .def("background", &Modelled::background, any("out"))
      .def("save", &Modelled::save)
      .def("load", &Modelled::load)
      .def("set_parameters", &Modelled::set_parameters)
      .def("frames_seen", &Modelled::frames_seen);
  nb::class_<Background, Modelled>(module, "BackgroundModel")
      .def("__init__",
           [](Background* self, const Device& device, nb::handle format, nb::handle model) {
             construct(self, device, read<FrameFormat>(format), read<BackgroundParameters>(model));
           })
      .def("run", &Background::run, any("frame"), any("out"));
  nb::class_<Detector, Modelled>(module, "MotionDetector")
      .def("__init__",
           [](Detector* self, const Device& device, nb::handle format, nb::handle parameters,
              const nb::list& ignore) {
             construct(self, device, read<FrameFormat>(format), read_motion(parameters, ignore));
           })
      .def("run", &Detector::run, any("frame"))
      .def("observe", &Detector::observe, any("frame"))
      .def("mask", &Detector::mask, "raw"_a, any("out"));
  nb::class_<Stream, Modelled>(module, "MotionStream")
      .def("__init__",
           [](Stream* self, const Device& device, nb::handle format, nb::handle parameters,
              const nb::list& ignore, bool clean, bool raw) {
             construct(self, device, read<FrameFormat>(format), read_motion(parameters, ignore),
                       StreamMasks{clean, raw});
           })
      .def("submit", &Stream::submit, any("frame"))
      .def("collect", &Stream::collect)
      .def("pending", &Stream::pending);
}

}  // namespace bifovea::python
