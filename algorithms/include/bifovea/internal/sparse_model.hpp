// A sparse cascade as it is trained and stored. docs/reference/file-formats.md describes the
// format.
#pragma once

#include <array>
#include <bifovea/faces.hpp>
#include <string>
#include <string_view>

namespace bifovea::sparse {

inline constexpr int window_side = 32;
inline constexpr int bin_count = 32;
inline constexpr int votes_per_bit = 32;  ///< A score is log2 of the odds, times this.

inline constexpr int least_box_side = 12;
inline constexpr int most_rolls = 360;
inline constexpr int most_poses = 64;
inline constexpr int most_stages = 64;
inline constexpr int most_weaks = 8192;  ///< In a pose. It bounds a score.
inline constexpr int score_bound = 128 * most_weaks;

/// The mean of the square of 2^scale pixels whose top-left pixel is (x, y) of the window.
struct Granule {
  int x, y, scale;

  static Granule unpack(std::uint32_t bits) {
    return {static_cast<int>(bits & 31), static_cast<int>(bits >> 5 & 31),
            static_cast<int>(bits >> 10 & 63)};
  }
};

struct Weak {
  /// Each holds a granule to add, and in its high half one to subtract.
  std::array<std::uint32_t, 4> pairs;
  std::int32_t coarseness;  ///< A bin spans 2^coarseness eighths of the window's contrast.
  std::array<std::int8_t, bin_count> votes;
  friend bool operator==(const Weak&, const Weak&) = default;
};

struct Stage {
  std::vector<Weak> weaks;
  std::int32_t threshold = -score_bound;  ///< On the votes of this stage and all before it.
  friend bool operator==(const Stage&, const Stage&) = default;
};

using Pose = std::vector<Stage>;

struct Model {
  Size box;                ///< The object, in the middle of the window.
  bool mirrored = false;   ///< Whether each pose is also tried as its mirror image.
  std::vector<int> rolls;  ///< In degrees. The photo is turned back by each.
  int least_score = 0;     ///< Of a group of windows, at the default number of neighbours.
  std::vector<Pose> poses;
  friend bool operator==(const Model&, const Model&) = default;
};

std::string encode_model(const Model& model);
/// Throws a FileError that says what is wrong, and where.
Model decode_model(std::string_view bytes);
bool looks_like_model(std::string_view bytes);

Cascade make_cascade(Model model);

}  // namespace bifovea::sparse
