#pragma once

#include <set>

#include "tests/support/clips.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {

/// Compares every mask of a clip, and the last background, with the reference's. Returns the
/// values that the masks held.
template <class Pixel, class Parameters>
std::set<int> check_model(FrameFormat format, const Parameters& parameters, int frames,
                          const std::function<Samples(FrameFormat, int)>& frame_of = busy_frame) {
  const auto reference = reference::make_model(format, parameters);
  std::vector<HostImage<Pixel>> clip;
  std::vector<reference::Grey> masks;
  std::set<int> values;
  for (int number = 0; number < frames; ++number) {
    const Samples frame = frame_of(format, number);
    clip.push_back(image_of<Pixel>(frame, format.size));
    masks.push_back(reference->run(frame));
    values.insert(masks.back().pixels().begin(), masks.back().pixels().end());
  }
  BOOST_TEST_INFO_SCOPE(model_name(parameters) << " on " << format);
  on_every_device([&](Queue& queue) {
    BackgroundModel model(queue.device(), format, parameters);
    const GuardedImage<Pixel> frame(queue, format.size);
    const GuardedImage<std::uint8_t> mask(queue, format.size);
    for (int number = 0; number < frames; ++number) {
      BOOST_TEST_INFO_SCOPE("frame " << number);
      // Device and host frames in turn.
      if (number % 2 == 0) {
        queue.upload(clip[number], frame.image());
        model.run(queue, frame.image(), mask.image());
      }
      BOOST_TEST_REQUIRE(same_pixels(
          number % 2 == 0 ? mask.read(queue) : model.run(queue, clip[number]), masks[number]));
    }
    model.draw_background(queue, frame.image());
    BOOST_TEST(
        same_pixels(frame.read(queue), image_of<Pixel>(reference->background(), format.size)));
  });
  return values;
}

}  // namespace bifovea::test
