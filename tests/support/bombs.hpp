// Small files that ask for much memory or time.
#pragma once

#include <string>
#include <vector>

namespace bifovea::test {

struct Bomb {
  std::string name;  ///< Of its file.
  std::string bytes;
  std::string reason;      ///< A part of the message that refuses it.
  bool needs_cap = false;  ///< It is within the limits, and refused only for lack of memory.
};

std::vector<Bomb> picture_bombs();
std::vector<Bomb> video_bombs();
std::vector<Bomb> grid_bombs();
std::vector<Bomb> cascade_bombs();
std::vector<Bomb> calibration_bombs();
std::vector<Bomb> results_bombs();
std::vector<Bomb> state_bombs();

}  // namespace bifovea::test
