// Pictures as video frames, and as arrays.
#pragma once

#include <bifovea/frame.hpp>
#include <bifovea/picture.hpp>

namespace bifovea::io {

/// Black. It may have 1 to 4 channels.
Picture blank_picture(FrameFormat format);
std::span<std::byte> bytes_of(Picture& picture);

/// Throws a ParameterError unless a caller's picture has the samples that its fields say.
void require_consistent(const Picture& picture);

/// Of an array of uint8, or of uint16 with so many significant bits.
Picture download_picture(Queue& queue, const DeviceArray& pixels, int bits);

/// Grey or colour, as `channels` says, with no alpha.
Picture with_channels(Picture picture, int channels);

/// What an algorithm should see of a picture: grey or colour as it is, on a grey backdrop. `bits`
/// is the user's --bits.
Picture as_seen(Picture picture, std::optional<int> bits = std::nullopt);

/// Of a picture of 1 or 3 channels.
HostFrame frame_view(const Picture& picture);

/// The top 8 of `bits` bits.
HostImage<Rgb> to_rgb(const Picture& picture, int bits);

/// The top 8 bits, or 255 throughout for a picture with no alpha.
HostImage<std::uint8_t> alpha_of(const Picture& picture);

/// Elements of uint8 and uint16 stay as they are. Others become their absolute values, up to 255.
Picture picture_of(const HostArray& array);

template <class Pixel>
Picture picture_of(const HostImage<Pixel>& image) {
  return picture_of(HostArray(image));
}

Picture with_alpha(const HostImage<Rgb>& colours, const HostImage<std::uint8_t>& alpha);

}  // namespace bifovea::io
