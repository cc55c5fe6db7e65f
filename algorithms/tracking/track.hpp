#pragma once

#include <optional>

#include "tracking/course.hpp"
#include "tracking/look.hpp"
#include "tracking/path.hpp"

namespace bifovea::tracking {

/// What is known of an object now. It has no padding, and is saved as it lies.
struct TrackState {
  std::int64_t id = 0;                   ///< 0 until it is confirmed.
  std::int64_t born = 0, last_seen = 0;  ///< The numbers of frames.
  std::int64_t sightings = 0;
  std::int64_t frames_covered = 0;  ///< Those since it was last seen in which another hid it.
  double evidence = 0;              ///< Sightings, weighted by their scores.
  Course course{};
  Box first_box{}, last_box{};
  Box last_outline{};  ///< Of its blobs, when it was last alone.
  Look look{};
};

struct Track : TrackState {
  [[nodiscard]] bool is_confirmed() const { return id != 0; }

  void see(std::int64_t frame, const Path::Step& step) {
    path.add(frame, step, last_seen, last_box);
    last_seen = frame;
    last_box = step.box;
    frames_covered = 0;
  }

  Path path;
};

/// What one frame shows of a track, or of something new.
struct Sighting {
  enum Kind {
    whole,
    crowded,  ///< It touches others, so the box was fitted to its look.
    covered   ///< It is somewhere behind others.
  };

  Box box;
  std::optional<std::size_t> track = {};
  Kind kind = whole;
  double weight = 1;  ///< Below 1 for a weak score.
};

}  // namespace bifovea::tracking
