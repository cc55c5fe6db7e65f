#include "motion/ignored_area.hpp"

#include "core/variants/shapes.hpp"

namespace bifovea::motion {

IgnoredArea::IgnoredArea(const Device& device, Size frame, HostView<const std::uint8_t> mask)
    : device_(device),
      bits_(device, frame),
      clear_(
          Program::built_in(device, "motion/clear.cl", {{"GROUP_SIZE", tuning::plain_group_size}})
              .kernel("clear_bits")) {
  set(mask);
}

void IgnoredArea::set(HostView<const std::uint8_t> mask) const {
  detail::require_size("the mask of what to ignore", mask.size(), bits_.size);
  std::vector<std::uint32_t> words(bits_.words.size());
  for (int y = 0; y < mask.size().height; ++y) {
    for (int x = 0; x < mask.size().width; ++x) {
      if (mask(x, y) != 0) words[y * bits_.words_across() + x / 32] |= 1U << x % 32;
    }
  }
  Queue queue(device_);
  queue.upload(words, bits_.words);
  queue.finish();
}

void IgnoredArea::clear_in(Queue& queue, const imaging::BitMask& moving) const {
  const auto count = static_cast<int>(bits_.words.size());
  queue.launch(clear_, {detail::divide_up(count, clear_.group_size()), 1}, moving.words,
               bits_.words, count);
}

}  // namespace bifovea::motion
