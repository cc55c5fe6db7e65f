#pragma once

#include <bifovea/frame.hpp>
#include <bifovea/internal/host_input.hpp>

namespace bifovea::motion {

/// Throws a ParameterError unless an image of this size and variant index has the format.
void require_format(const char* what, Size size, std::size_t pixel_type, FrameFormat format);

void require_format(const char* what, const Frame& frame, FrameFormat format);

detail::HostRegion host_region(const HostFrame& frame);

/// detail::lend for the frames of one format.
class FrameLender {
 public:
  detail::Lent<Frame> lend(Queue& queue, const HostFrame& frame, FrameFormat format);
  detail::Lent<Frame> lend(Queue& queue, const HostFrame& frame, FrameFormat format,
                           const std::optional<detail::Region>& in_place);

 private:
  template <class Pixel>
  using Spare = std::optional<SharedImage<Pixel>>;

  std::tuple<Spare<std::uint8_t>, Spare<Rgb>, Spare<std::uint16_t>, Spare<Rgb16>> spares_;
};

}  // namespace bifovea::motion
