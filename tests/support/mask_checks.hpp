#pragma once

#include <bifovea/reference/imaging.hpp>

#include "tests/support/devices.hpp"
#include "tests/support/guarded_image.hpp"

namespace bifovea::test {

/// Compares every device with a flood fill, on unaligned and on aligned images. Returns the count.
inline std::size_t check_labels(const reference::Grey& mask, const LabelParameters& parameters,
                                int runs = 1) {
  const Labeling expected = reference::label(mask, parameters);
  BOOST_TEST_INFO_SCOPE(mask.size() << ", " << parameters.connectivity << "-connected, least "
                                    << parameters.min_area);
  on_every_device([&](Queue& queue) {
    Labeler labeler(queue.device(), mask.size(), parameters);
    const GuardedImage input(queue, mask);
    const GuardedImage<std::int32_t> labels(queue, mask.size());
    labeler.run(queue, input.image(), labels.image());
    BOOST_TEST(same_pixels(labels.read(queue), expected.labels));
    BOOST_TEST((labeler.components(queue) == expected.components));
    for (int run = 0; run < runs; ++run) {
      const Labeling actual = labeler.run(queue, mask);
      BOOST_TEST(same_pixels(actual.labels, expected.labels));
      BOOST_TEST((actual.components == expected.components));
    }
  });
  return expected.components.size();
}

/// `make` builds the filter on a device.
template <class Make>
void check_filter(const reference::Grey& input, const reference::Grey& expected, const Make& make) {
  BOOST_TEST_INFO_SCOPE(input.size());
  on_every_device([&](Queue& queue) {
    auto filter = make(queue.device());
    const GuardedImage from(queue, input);
    const GuardedImage<std::uint8_t> to(queue, input.size());
    filter.run(queue, from.image(), to.image());
    BOOST_TEST(same_pixels(to.read(queue), expected));
    BOOST_TEST(same_pixels(filter.run(queue, input), expected));
  });
}

inline void check_clean_up(const reference::Grey& mask, const CleanUp& clean_up) {
  check_filter(mask, reference::clean(mask, clean_up, 1),
               [&](const Device& device) { return MaskCleaner(device, mask.size(), clean_up); });
}

}  // namespace bifovea::test
