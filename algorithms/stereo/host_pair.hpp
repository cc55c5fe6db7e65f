#pragma once

#include <cstdint>

#include <bifovea/internal/host_input.hpp>

namespace bifovea::stereo {

/// The device images behind a matcher's host-in, host-out call.
template <class Disparity, class Sample = std::uint8_t>
class HostPair {
 public:
  HostPair(const Device& device, Size input, Size output)
      : input_(input), disparity_(device, output) {}

  template <class Matcher>
  HostImage<Disparity> run(Matcher& matcher, Queue& queue, HostView<const Sample> left,
                           HostView<const Sample> right) {
    detail::require_size("the left image", left.size(), input_);
    detail::require_size("the right image", right.size(), input_);
    const auto both =
        detail::lend_together(queue, detail::host_region(left), detail::host_region(right));
    const auto lent_left = detail::lend(queue, left, left_, both[0]);
    const auto lent_right = detail::lend(queue, right, right_, both[1]);
    matcher.run(queue, lent_left.image(), lent_right.image(), disparity_.image());
    return disparity_.download(queue);
  }

 private:
  Size input_;
  std::optional<SharedImage<Sample>> left_;
  std::optional<SharedImage<Sample>> right_;
  SharedImage<Disparity> disparity_;
};

}  // namespace bifovea::stereo
