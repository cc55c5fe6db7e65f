#pragma once

#include <bifovea/reference/cutout.hpp>

#include <bifovea/bench/cut_scene.hpp>
#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {

using Mask = HostImage<std::uint8_t>;

/// A dab on a rendered scene's object, and a line along its top.
inline HostImage<Mark> scene_scribbles(Size size) {
  HostImage<Mark> marks(size);
  reference::paint(marks,
                   {Mark::object,
                    {{size.width * 2 / 5, size.height / 2}, {size.width * 3 / 5, size.height / 2}},
                    2});
  reference::paint(marks, {Mark::background, {{0, 2}, {size.width, 3}}, 1});
  return marks;
}

/// Truth of 128 is left out.
inline double overlap(const Mask& mask, const Mask& truth) {
  double both = 0;
  double either = 0;
  for (std::size_t i = 0; i < truth.size().area(); ++i) {
    if (truth.pixels()[i] == 128) continue;
    both += mask.pixels()[i] & truth.pixels()[i];
    either += mask.pixels()[i] | truth.pixels()[i];
  }
  return both / either;
}

/// Runs, then adds the stroke, on views into junk; checks both masks against the reference's, and
/// returns the first.
inline Mask check_cutout(const HostImage<Rgb>& photo, const std::optional<Rect>& box,
                         const HostImage<Mark>& marks, const CutoutParameters& parameters,
                         const std::optional<Stroke>& stroke = {}) {
  Mask first = reference::cut_out(photo, box, {marks}, parameters);
  std::optional<Mask> second;
  if (stroke) {
    HostImage<Mark> more = marks;
    reference::paint(more, *stroke);
    second = reference::cut_out(photo, box, {marks, more}, parameters);
  }
  on_every_device([&](Queue& queue) {
    Cutout cutout(queue.device(), photo.size(), parameters);
    const GuardedImage<std::uint8_t> mask(queue, photo.size());
    const Image<Mark> scribbles(queue.device(), photo.size());
    queue.upload(marks, scribbles);
    cutout.run(queue, GuardedImage(queue, photo).image(), {box, scribbles}, mask.image());
    BOOST_TEST(same_pixels(mask.read(queue), first));
    if (!stroke) return;
    cutout.add_stroke(queue, *stroke, mask.image());
    BOOST_TEST(same_pixels(mask.read(queue), *second));
  });
  return first;
}

}  // namespace bifovea::test
