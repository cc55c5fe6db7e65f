// Counts the tracks that cross lines, and that enter and leave zones. See docs/guide/tracking.md.
//
//     TrackCounter counter({CountingLine{{384, 0}, {384, 576}}});
//     for (const TrackEvent& event : counter.count(tracked)) ...
#pragma once

#include <array>
#include <bifovea/tracks.hpp>
#include <map>
#include <string>
#include <string_view>

namespace bifovea {

struct Corner {
  double x = 0, y = 0;
  friend bool operator==(Corner, Corner) = default;
};

/// The way in which a track crossed a line: one of the first two if the line is more upright than
/// level, and else one of the others.
enum class Heading { left, right, up, down };

const char* name_of(Heading direction);

/// Only the stretch between its ends counts.
struct CountingLine {
  Corner from, to;

  [[nodiscard]] std::array<Heading, 2> directions() const;
};

/// A polygon of at least three corners.
using CountingZone = std::vector<Corner>;

struct TrackEvent {
  enum Kind { cross, enter, leave };

  std::int64_t frame = 0, id = 0;
  Kind kind = cross;
  int place = 0;                      ///< The index of its line or its zone.
  Heading direction = Heading::left;  ///< Of a crossing.
  friend bool operator==(const TrackEvent&, const TrackEvent&) = default;
};

const char* name_of(TrackEvent::Kind kind);

struct TrackCounts {
  struct OfZone {
    std::int64_t entered = 0, left = 0;
    [[nodiscard]] std::int64_t inside() const { return entered - left; }
  };

  /// For each line, the crossings in each of its directions().
  std::vector<std::array<std::int64_t, 2>> lines;
  std::vector<OfZone> zones;
};

/// An object is where the centre of its box is. Once it has passed a border, it must get clear of
/// it before it can pass again, so someone who stands on a line is counted once.
class TrackCounter {
 public:
  /// Throws a ParameterError for a line with no length, or a zone with no area.
  explicit TrackCounter(std::vector<CountingLine> lines, std::vector<CountingZone> zones = {});

  /// Takes a Tracker's frames in their order. A track that starts within a zone enters it, and one
  /// that ends there leaves it.
  std::vector<TrackEvent> count(const TrackedFrame& frame);

  [[nodiscard]] const std::vector<CountingLine>& lines() const { return lines_; }
  [[nodiscard]] const std::vector<CountingZone>& zones() const { return zones_; }
  [[nodiscard]] TrackCounts counts() const;

  /// The state as bytes, which may be appended to a Tracker's in one file. On loading, a line or a
  /// zone that was not saved starts from nothing.
  [[nodiscard]] std::string save() const;
  void load(std::string_view saved);

 private:
  /// How a track stands to a border. It has no padding, and is saved as it lies.
  struct Standing {
    Corner place;
    std::uint16_t side;        ///< As last counted: 1 is right of a line, below it, or in a zone.
    std::uint16_t is_clear;    ///< It has been well away from the border since then.
    std::uint32_t went_round;  ///< It last changed sides beyond the line's ends.
  };
  /// Of a line or a zone.
  struct Border {
    std::vector<Corner> corners;
    std::array<std::int64_t, 2> passes = {};  ///< To each side.
    std::map<std::int64_t, Standing> standings = {};

    /// The side that the track has now passed to, if any.
    std::optional<int> follow(const TrackedBox& box);
  };

  std::vector<CountingLine> lines_;
  std::vector<CountingZone> zones_;
  std::vector<Border> borders_;  ///< The lines', and then the zones'.
};

}  // namespace bifovea
