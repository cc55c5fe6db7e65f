#include "motion/frames.hpp"

#include <ostream>

namespace bifovea {

void FrameFormat::validate() const {
  detail::checked_image_size(size);
  if (channels != 1 && channels != 3) {
    throw ParameterError(detail::concat("a frame must have 1 or 3 channels, not ", channels));
  }
  detail::require_range("a frame's number of bits", bits, 8, 16);
}

std::ostream& operator<<(std::ostream& out, FrameFormat format) {
  return out << format.size << ' ' << format.bits << "-bit "
             << (format.channels == 1 ? "grey" : "colour");
}

namespace motion {

void require_format(const char* what, Size size, std::size_t pixel_type, FrameFormat format) {
  const int deep_bits = format.bits > 8 ? format.bits : 16;
  const FrameFormat given{size, pixel_type % 2 == 0 ? 1 : 3, pixel_type < 2 ? 8 : deep_bits};
  if (given != format)
    throw ParameterError(detail::concat(what, " is ", given, " but must be ", format));
}

void require_format(const char* what, const Frame& frame, FrameFormat format) {
  require_format(what, std::visit([](const auto& image) { return image.size(); }, frame),
                 frame.index(), format);
}

detail::HostRegion host_region(const HostFrame& frame) {
  return std::visit([](auto view) { return detail::host_region(view); }, frame);
}

detail::Lent<Frame> FrameLender::lend(Queue& queue, const HostFrame& frame, FrameFormat format) {
  return lend(queue, frame, format, detail::lend_together(queue, host_region(frame))[0]);
}

detail::Lent<Frame> FrameLender::lend(Queue& queue, const HostFrame& frame, FrameFormat format,
                                      const std::optional<detail::Region>& in_place) {
  require_format("the frame", std::visit([](auto view) { return view.size(); }, frame),
                 frame.index(), format);
  return std::visit(
      [&]<class Pixel>(HostView<const Pixel> view) {
        return detail::lend<Pixel, SharedImage<Pixel>, Frame>(
            queue, view, std::get<Spare<Pixel>>(spares_), in_place);
      },
      frame);
}

}  // namespace motion
}  // namespace bifovea
