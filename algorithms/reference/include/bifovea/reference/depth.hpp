// Remapping, the steps around a matcher, and depth, as plainly as they can be written.
#pragma once

#include <bifovea/depth.hpp>
#include <bifovea/stereo.hpp>

namespace bifovea::reference {

/// For each of the four pixel types.
template <class Pixel>
HostImage<Pixel> remap(const HostImage<Pixel>& image, const HostImage<MapPoint>& map,
                       int fraction_bits = 5);

using Matching = std::function<HostImage<std::int16_t>(const HostImage<std::uint8_t>& left,
                                                       const HostImage<std::uint8_t>& right)>;

/// Rectifies, mirrors, matches, drops what a window of `radius` could not see, and mirrors back.
HostImage<std::int16_t> match_raw(const HostImage<std::uint8_t>& left,
                                  const HostImage<std::uint8_t>& right, const StereoRig& rig,
                                  const Matching& match, int radius, std::int16_t invalid);

/// The geometry's offset must be a whole number of 65536ths of a pixel.
HostImage<float> metres(const HostImage<std::int16_t>& disparity, const DepthGeometry& geometry,
                        std::int16_t invalid, float max_depth);
HostImage<std::uint16_t> millimetres(const HostImage<float>& metres);

}  // namespace bifovea::reference
