#pragma once

#include <bifovea/cutout.hpp>

namespace bifovea::reference {

/// The first scribbles start the cut-out, and each of the others refines it.
HostImage<std::uint8_t> cut_out(const HostImage<Rgb>& photo, const std::optional<Rect>& box,
                                const std::vector<HostImage<Mark>>& scribbles,
                                const CutoutParameters& parameters);

void paint(HostImage<Mark>& marks, const Stroke& stroke);

}  // namespace bifovea::reference
