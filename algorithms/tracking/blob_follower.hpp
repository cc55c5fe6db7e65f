#pragma once

#include <bifovea/tracker.hpp>

#include "tracking/box.hpp"

namespace bifovea::tracking {

/// What Tracker::follow() does. Each track moves at a steady speed while its object is hidden, or
/// merged with another.
class BlobFollower {
 public:
  explicit BlobFollower(int most_missed_frames) : most_missed_frames_(most_missed_frames) {}

  std::vector<std::int64_t> follow(std::span<const Component> objects);
  void end_tracks() { tracks_.clear(); }
  [[nodiscard]] std::int64_t frames_seen() const { return frames_seen_; }

  [[nodiscard]] std::string save() const;
  void load(std::string_view saved);

 private:
  /// A track along x or y.
  struct Axis {
    double centre, speed, extent;

    [[nodiscard]] double miss(int start, int length) const;
    [[nodiscard]] double mismatch(int start, int length) const;
    void correct(int start, int length, std::int64_t sightings, bool merged);
  };
  struct Track {
    std::int64_t id;
    Axis x, y;
    std::int64_t sightings, missed;

    [[nodiscard]] Box box() const { return Box::round({x.centre, y.centre}, {x.extent, y.extent}); }
    [[nodiscard]] std::optional<double> cost_of(Rect box) const;
    [[nodiscard]] double reach() const;
    [[nodiscard]] bool hides_in(Rect box) const;
  };

  /// For each object the index of its track, if it has one.
  [[nodiscard]] std::vector<std::optional<std::size_t>> assign(
      std::span<const Component> objects) const;

  int most_missed_frames_;
  std::vector<Track> tracks_;
  std::int64_t next_id_ = 1;
  std::int64_t frames_seen_ = 0;
};

}  // namespace bifovea::tracking
