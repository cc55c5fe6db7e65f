// From a frame's blobs to sightings of whole objects. A blob may be a piece of an object, one
// object, or a crowd; the tracks and the expected sizes say which.
#pragma once

#include "tracking/blob_groups.hpp"

namespace bifovea::tracking {

/// The tracks have been moved on to this frame. Their looks and the sizes learn from it.
std::vector<Sighting> read_blobs(std::span<const Component> blobs, const Scene& scene,
                                 std::span<Track> tracks);

}  // namespace bifovea::tracking
