#pragma once

#include "tracking/track.hpp"

namespace bifovea::tracking {

/// Finds objects that share the foreground within `outline`, each by its look. On entry the
/// sightings hold the tracks and their predicted boxes.
void place_in_crowd(std::span<Sighting> members, std::span<Track> tracks, const Box& outline,
                    const Foreground& foreground);

/// The two people within `outline`, if its top shows two heads.
std::optional<std::array<Box, 2>> parted_between_heads(const Box& outline, double usual_width,
                                                       const Foreground& foreground);

/// The largest stretch of the foreground within `outline` that no member accounts for.
std::optional<Box> left_over(std::span<const Sighting> members, const Box& outline,
                             const Foreground& foreground);

}  // namespace bifovea::tracking
