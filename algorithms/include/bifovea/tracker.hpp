#pragma once

#include <bifovea/labeling.hpp>
#include <span>
#include <string>
#include <string_view>

namespace bifovea {

struct TrackerParameters {
  int most_missed_frames = 30;  ///< How long a hidden object keeps its id.
};

/// Follows objects from frame to frame, on the host. Each track moves at a steady speed while its
/// object is hidden, or merged with another.
class Tracker {
 public:
  explicit Tracker(const TrackerParameters& parameters = {});

  /// Takes the next frame's objects, and returns an id for each. Ids count from 1, and none is
  /// used again once its track has ended.
  std::vector<std::int64_t> follow(std::span<const Component> objects);

  /// For a cut to another view. Frames and ids go on counting.
  void end_tracks() { tracks_.clear(); }

  [[nodiscard]] std::int64_t frames_seen() const { return frames_seen_; }

  /// As BackgroundModel's. The bytes of the two may be joined, and given to both.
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

    [[nodiscard]] std::optional<double> cost_of(Rect box) const;
    [[nodiscard]] double reach() const;
    [[nodiscard]] bool hides_in(Rect box) const;
  };

  /// For each object the index of its track, if it has one.
  [[nodiscard]] std::vector<std::optional<std::size_t>> assign(
      std::span<const Component> objects) const;

  TrackerParameters parameters_;
  std::vector<Track> tracks_;
  std::int64_t next_id_ = 1;
  std::int64_t frames_seen_ = 0;
};

}  // namespace bifovea
