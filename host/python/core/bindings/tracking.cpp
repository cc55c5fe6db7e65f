// Tracks, counts and clips: all of it runs on the host.
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include <bifovea/clip_recorder.hpp>
#include <bifovea/drawing.hpp>

#include "python/core/bindings.hpp"
#include "python/core/pictures.hpp"

namespace bifovea::python {
namespace {

/// An object that threads take turns with.
template <class Object>
struct Guarded {
  template <class Work>
  auto use(const Work& work) {
    const std::lock_guard held(turn);
    return on_the_host([&] { return work(object); });
  }

  nb::bytes save() {
    return bytes_of_text(use([](Object& own) { return own.save(); }));
  }
  void load(const nb::bytes& saved) {
    use([bytes = text_of(saved)](Object& own) { own.load(bytes); });
  }

  Object object;
  Turn turn = {};
};

using Tracks = Guarded<Tracker>;
using Counts = Guarded<TrackCounter>;
using Clips = Guarded<ClipRecorder>;

nb::list write_frames(const std::vector<TrackedFrame>& frames) {
  nb::list all;
  for (const TrackedFrame& frame : frames)
    all.append(nb::make_tuple(frame.number, to_bytes(frame.boxes), frame.ended));
  return all;
}

nb::list update_by_foreground(Tracks& self, const nb::bytes& objects, nb::handle size,
                              int cell_side, nb::handle cells) {
  const Array array = host_array(cells, "foreground", PixelType{ElementType::u8, 4});
  const Observation observation{
      from_bytes<Component>(objects),
      {read<Size>(size, "size"), cell_side, array.view<const Foreground::Cell>()}};
  return write_frames(self.use([&](Tracker& own) { return own.update(observation); }));
}

void bind_tracker(nb::module_& module) {
  nb::class_<Tracks>(module, "Tracker")
      .def("__init__",
           [](Tracks* self, nb::handle parameters) {
             new (self) Tracks{Tracker(read<TrackerParameters>(parameters))};
           })
      .def("follow",
           [](Tracks& self, const nb::bytes& records) {
             const auto objects = from_bytes<Component>(records);
             return to_bytes(self.use([&](Tracker& own) { return own.follow(objects); }));
           })
      .def("update_by_foreground", update_by_foreground)
      .def(
          "update",
          [](Tracks& self, const nb::bytes& rows, std::optional<std::int64_t> number) {
            const auto boxes = from_bytes<Detection>(rows);
            return write_frames(self.use([&](Tracker& own) { return own.update(boxes, number); }));
          },
          "rows"_a, "number"_a.none())
      .def("flush",
           [](Tracks& self) { return write_frames(self.use(std::mem_fn(&Tracker::flush))); })
      .def("end_tracks", [](Tracks& self) { self.use(std::mem_fn(&Tracker::end_tracks)); })
      .def("frames_seen", [](Tracks& self) { return self.use(std::mem_fn(&Tracker::frames_seen)); })
      .def("save", &Tracks::save)
      .def("load", &Tracks::load);
}

nb::list count_events(Counts& self, std::int64_t number, const nb::bytes& boxes,
                      std::vector<std::int64_t> ended) {
  const TrackedFrame frame{number, from_bytes<TrackedBox>(boxes), std::move(ended)};
  nb::list all;
  for (const TrackEvent& event : self.use([&](TrackCounter& own) { return own.count(frame); }))
    all.append(
        nb::make_tuple(event.id, name_of(event.kind), event.place, name_of(event.direction)));
  return all;
}

nb::tuple write_counts(Counts& self) {
  const TrackCounts counts = self.use(std::mem_fn(&TrackCounter::counts));
  nb::list lines, zones;
  for (std::size_t i = 0; i < counts.lines.size(); ++i) {
    nb::dict line;
    for (const int side : {0, 1})
      line[name_of(self.object.lines()[i].directions()[side])] = counts.lines[i][side];
    lines.append(line);
  }
  for (const TrackCounts::OfZone& zone : counts.zones)
    zones.append(nb::make_tuple(zone.entered, zone.left));
  return nb::make_tuple(lines, zones);
}

void bind_counter(nb::module_& module) {
  nb::class_<Counts>(module, "TrackCounter")
      .def("__init__",
           [](Counts* self, const nb::bytes& lines, const nb::list& zones) {
             std::vector<CountingZone> polygons;
             for (const nb::handle zone : zones)
               polygons.push_back(from_bytes<Corner>(nb::cast<nb::bytes>(zone)));
             new (self) Counts{TrackCounter(from_bytes<CountingLine>(lines), std::move(polygons))};
           })
      .def("count", count_events)
      .def("counts", write_counts)
      .def("save", &Counts::save)
      .def("load", &Counts::load);
  const auto draw = [](nb::handle image, const nb::bytes& boxes, Counts* counts) {
    const auto counter =
        counts != nullptr ? counts->use([](auto& own) { return own; }) : TrackCounter({});
    return draw_on(image, [&, tracks = from_bytes<TrackedBox>(boxes)](HostView<Rgb> frame) {
      draw_tracks(frame, tracks);
      draw_counts(frame, counter);
    });
  };
  module.def("draw_tracks", draw, any("image"), "tracks"_a, "counter"_a.none());
}

void bind_clips(nb::module_& module) {
  nb::class_<Clips>(module, "ClipRecorder")
      .def("__init__",
           [](Clips* self, const std::filesystem::path& folder, int frames, int seconds,
              double lead, double tail, const std::string& ending, bool is_live) {
             new (self) Clips{on_the_host([&] {
               return ClipRecorder(folder, {frames, seconds}, {lead, tail, ending, is_live});
             })};
           })
      .def(
          "add",
          [](Clips& self, nb::handle frame, double time, bool has_motion) {
            Picture picture = to_picture(frame, "frame");
            return self.use(
                [&](ClipRecorder& own) { return own.add(std::move(picture), time, has_motion); });
          },
          any("frame"), "time"_a, "has_motion"_a)
      .def("close", [](Clips& self) { return self.use(std::mem_fn(&ClipRecorder::close)); });
}

}  // namespace

void bind_tracking(nb::module_& module) {
  bind_tracker(module);
  bind_counter(module);
  bind_clips(module);
}

}  // namespace bifovea::python
