// Which blobs belong to which tracks.
#pragma once

#include "tracking/size_map.hpp"
#include "tracking/track.hpp"

namespace bifovea::tracking {

/// One frame of a fixed camera, and what has been learnt of its view.
struct Scene {
  /// The usual box at that place, where objects are upright and much alike, as people are.
  [[nodiscard]] std::optional<SizeMap::Usual> upright_at(const Box& box) const {
    constexpr double upright = 1.7;
    const auto usual = sizes.usual_at(box, foreground.frame);
    return usual && usual->box.extent(1) >= upright * usual->box.extent(0) ? usual : std::nullopt;
  }

  const Foreground& foreground;
  SizeMap& sizes;
  std::int64_t frame;
};

/// A blob that is some tracks' own, with the loose pieces that lie in their boxes.
struct Group {
  /// With more, it is a flood of the picture and says nothing of where each is.
  static constexpr std::size_t most_members = 24;

  Box outline;
  double area;
  std::vector<Sighting> members;  ///< At their predicted boxes.
};

struct Grouping {
  std::vector<Group> groups;
  std::vector<Box> strays;  ///< The blobs of no group.
};

Grouping group_blobs(std::span<const Component> blobs, std::span<const Track> tracks,
                     const Scene& scene);

}  // namespace bifovea::tracking
