#include "video/raw_frame.hpp"

#include "io/picture_frames.hpp"

namespace bifovea::video {

FrameFormat RawFrame::format() const {
  if (const auto* planes = std::get_if<Planes>(&pixels)) return planes->format.result();
  const auto& picture = std::get<Picture>(pixels);
  return {picture.size, picture.channels < 3 ? 1 : 3, picture.bits};
}

Planes planes_of(const Picture& picture) {
  const bool is_grey = picture.channels == 1;
  Planes view{
      {.size = picture.size,
       .colours = is_grey ? imaging::Colours::grey : imaging::Colours::rgb,
       .bits = picture.bits,
       .result_bits = picture.bits,
       .luma_step = picture.channels,
       .chroma_step = picture.channels},
      {std::visit([](auto rows) { return detail::host_region(rows); }, io::frame_view(picture))}};
  for (std::size_t c = 1; c < 3 && !is_grey; ++c)
    view.components[c].offset = picture.bits > 8 ? 2 * c : c;
  return view;
}

Picture to_picture(const Planes& planes, std::optional<Size> scaled_to) {
  if (planes.memory != Planes::Memory::host) return to_picture(planes.bring_to_host(), scaled_to);
  imaging::Components<detail::HostRegion> components{};
  for (std::size_t c = 0; c < components.size(); ++c) {
    components[c] = planes.planes[planes.components[c].plane];
    components[c].data += planes.components[c].offset;
  }
  Picture picture = io::blank_picture(planes.format.result(scaled_to));
  imaging::convert_on_host(planes.format, components, picture.size, io::bytes_of(picture).data());
  return picture;
}

}  // namespace bifovea::video
