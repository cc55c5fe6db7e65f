// A cut-out's helpers that know about saliency and faces. docs/guide/cutout.md has the details.
//
//     HostImage<Mark> marks = guess_marks(photo, saliency.run(queue, photo), faces);
//     HostImage<std::uint8_t> mask = cutout.run(queue, photo, {.scribbles = marks});
#pragma once

#include <span>

#include <bifovea/cutout.hpp>
#include <bifovea/faces.hpp>

namespace bifovea {

/// Scribbles for the photo's main subject: what stands out, differs from the photo's edges and lies
/// near its middle, and any large faces. If nothing does, there are no marks at all.
HostImage<Mark> guess_marks(HostView<const Rgb> photo, HostView<const std::uint8_t> saliency,
                            std::span<const Face> faces = {});

/// Dark hair often goes with a dark background. This cuts out again round each face that the mask
/// holds, with the crown of the head marked, and adds what it finds. It obeys the hints.
void add_hair(Queue& queue, HostView<const Rgb> photo, const HostHints& hints,
              std::span<const Face> faces, HostImage<std::uint8_t>& mask);

}  // namespace bifovea
