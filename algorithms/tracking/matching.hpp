// Which box continues which track, by place and size.
#pragma once

#include "tracking/track.hpp"

namespace bifovea::tracking {

/// Gives a track to those sightings that have none, if one fits that has no sighting yet.
void match_to_tracks(std::span<Sighting> sightings, std::span<const Track> tracks,
                     std::int64_t frame);

/// For each track, the lost one that it continues, if any.
std::vector<std::optional<std::size_t>> find_lost_selves(std::span<const Track> tracks,
                                                         std::int64_t frame, bool has_looks);

}  // namespace bifovea::tracking
