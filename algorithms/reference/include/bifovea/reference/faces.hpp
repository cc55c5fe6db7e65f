// Plain references of the detector and its primitives: one window at a time, in double, as OpenCV.
#pragma once

#include <bifovea/imaging.hpp>
#include <bifovea/internal/viola_jones.hpp>

namespace bifovea::reference {

HostImage<std::uint8_t> grey_of(const HostImage<Rgb>& colour);
HostImage<std::uint8_t> resize(const HostImage<std::uint8_t>& image, Size size);
Integrals integrate(const HostImage<std::uint8_t>& image);

/// The score of a face is the number of its windows.
std::vector<Face> group_boxes(const std::vector<Rect>& boxes, int neighbors);

/// In the detector's order.
std::vector<Face> find_faces(const faces::ViolaJones& cascade, const HostImage<std::uint8_t>& photo,
                             const FaceParameters& parameters);

}  // namespace bifovea::reference
