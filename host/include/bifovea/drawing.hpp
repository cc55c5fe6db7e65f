// Overlays and previews, drawn on the host: disparities, labels, objects, tracks and faces.
#pragma once

#include <bifovea/faces.hpp>
#include <bifovea/labeling.hpp>
#include <bifovea/picture.hpp>
#include <bifovea/saliency.hpp>
#include <bifovea/track_counter.hpp>
#include <span>

namespace bifovea {

/// Colours a search of `disparities` values from `min_disparity`: near is red, then green, and far
/// is blue. A pixel that is not finite is black.
HostImage<Rgb> disparity_preview(HostView<const float> pixels, int min_disparity, int disparities);

/// A bright colour for a label or an id; consecutive ones differ clearly.
Rgb colour_for(std::int64_t number);

/// Each label in its colour, on black.
HostImage<Rgb> label_preview(HostView<const std::int32_t> labels);

/// Tints the mask's pixels, and draws each object's box and id.
void draw_objects(HostView<Rgb> frame, HostView<const std::uint8_t> mask,
                  std::span<const Component> objects, std::span<const std::int64_t> ids);

/// Draws each track's box and id.
void draw_tracks(HostView<Rgb> frame, std::span<const TrackedBox> tracks);

/// Draws each line in yellow, and on each side of it how many have crossed to that side. Draws each
/// zone in blue, with how many have entered it above how many are inside.
void draw_counts(HostView<Rgb> frame, const TrackCounter& counter);

/// Draws each box turned by its roll, in green with a yellow top.
void draw_faces(HostView<Rgb> photo, std::span<const Face> faces);

/// Lays the map over the photo, from dark blue through green to red, and draws the path through the
/// fixations, numbered from 1.
void draw_saliency(HostView<Rgb> photo, HostView<const std::uint8_t> map,
                   std::span<const Fixation> fixations);

}  // namespace bifovea
