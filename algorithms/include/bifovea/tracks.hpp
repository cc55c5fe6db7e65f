// What a Tracker takes and gives. docs/guide/tracking.md shows them in use.
#pragma once

#include <bifovea/labeling.hpp>
#include <cstdint>
#include <vector>

namespace bifovea {

/// A box from any detector, in pixels. Higher scores are surer, on any scale.
struct Detection {
  double x = 0, y = 0, width = 0, height = 0;
  double score = 1;
};

/// What moves in a frame, at a coarse scale: enough to tell objects apart, and quick to download.
struct Foreground {
  /// The mean colour of a square's moving pixels, and their share of it in 255ths.
  struct Cell {
    std::uint8_t red, green, blue, cover;
  };

  /// The smallest cell side that covers such a frame with at most 32768 cells.
  static int cell_side_for(Size frame);

  Size frame;
  int cell_side = 1;
  HostView<const Cell> cells;
};

/// One frame, as a MotionDetector saw it.
struct Observation {
  std::vector<Component> objects;
  Foreground foreground;  ///< Its cells belong to the detector, and last until its next frame.
};

/// Where one object is in one frame.
struct TrackedBox {
  std::int64_t id = 0;
  double x = 0, y = 0, width = 0, height = 0;
  bool is_seen = true;  ///< If not, it was hidden, and the box lies between where it was seen.
  friend bool operator==(const TrackedBox&, const TrackedBox&) = default;
};

/// The confirmed tracks of one frame, in the order of their ids.
struct TrackedFrame {
  std::int64_t number = 0;
  std::vector<TrackedBox> boxes;
  std::vector<std::int64_t> ended = {};  ///< Ids that no later frame has.
  friend bool operator==(const TrackedFrame&, const TrackedFrame&) = default;
};

}  // namespace bifovea
