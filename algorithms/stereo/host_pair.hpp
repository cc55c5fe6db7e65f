#pragma once

#include <cstdint>

#include <bifovea/runtime.hpp>

namespace bifovea::stereo {

/// The device images behind a matcher's host-in, host-out call.
template <class Disparity, class Sample = std::uint8_t>
class HostPair {
 public:
  HostPair(const Device& device, Size input, Size output)
      : left_(device, input), right_(device, input), disparity_(device, output) {}

  template <class Matcher>
  HostImage<Disparity> run(Matcher& matcher, Queue& queue, HostView<const Sample> left,
                           HostView<const Sample> right) {
    detail::require_size("the left image", left.size(), left_.image().size());
    detail::require_size("the right image", right.size(), right_.image().size());
    left_.upload(queue, left);
    right_.upload(queue, right);
    matcher.run(queue, left_.image(), right_.image(), disparity_.image());
    return disparity_.download(queue);
  }

 private:
  SharedImage<Sample> left_;
  SharedImage<Sample> right_;
  SharedImage<Disparity> disparity_;
};

}  // namespace bifovea::stereo
