// The choices of shape and variant that `bifovea tune` may change. None changes a result.
//
// To make one tunable, declare it here and pass its default through chosen(). The tuner finds it
// by building the algorithm. The caller must still fit the value to the problem at hand.
#pragma once

#include <array>
#include <string_view>

#include <bifovea/device.hpp>

namespace bifovea::tuning {

struct Knob {
  template <class... Values>
  constexpr explicit Knob(std::string_view called, Values... allowed)
      : name(called), values{allowed...}, count(sizeof...(allowed)) {}

  std::string_view name;
  std::array<int, 4> values;
  int count;
};

/// The device's stored choice if the knob allows that value, else `otherwise`.
int chosen(const Device& device, const Knob& knob, int otherwise);

namespace knobs {

/// Block matching has other bounds with few disparities than with many, so each has its own.
struct Match {
  Knob cpu_kernel, cpu_strip, words, strip, waves;
};
inline constexpr int most_of_few_disparities = 128;
inline constexpr Match match_few{Knob("bm-few.cpu_kernel", 0, 1),
                                 Knob("bm-few.cpu_strip", 64, 128, 256),
                                 Knob("bm-few.words", 1, 2, 4), Knob("bm-few.strip", 4, 8, 16, 32),
                                 Knob("bm-few.waves", 1, 2, 4)};
inline constexpr Match match_many{
    Knob("bm-many.cpu_kernel", 0, 1), Knob("bm-many.cpu_strip", 64, 128, 256),
    Knob("bm-many.words", 1, 2, 4), Knob("bm-many.strip", 4, 8, 16, 32),
    Knob("bm-many.waves", 1, 2, 4)};
constexpr const Match& match(int disparities) {
  return disparities <= most_of_few_disparities ? match_few : match_many;
}

inline constexpr Knob tile_cpu_kernel("tile.cpu_kernel", 0, 1);
inline constexpr Knob tile_group("tile.group", 64, 128, 256);
inline constexpr Knob tile_depth("tile.depth", 4, 8, 12, 16);
inline constexpr Knob tile_unroll("tile.unroll", 0, 1);

/// Semi-global matching is bound by latency with few disparities, and by arithmetic with many.
struct Paths {
  Knob cpu_kernel, group, words_ahead, atomic_sums, depth;
};
inline constexpr Paths paths_few{
    Knob("sgm-few.cpu_kernel", 0, 1), Knob("sgm-few.group", 64, 128, 256),
    Knob("sgm-few.words_ahead", 4, 8, 16), Knob("sgm-few.atomic_sums", 0, 1),
    Knob("sgm-few.depth", 4, 8, 16)};
inline constexpr Paths paths_many{
    Knob("sgm-many.cpu_kernel", 0, 1), Knob("sgm-many.group", 64, 128, 256),
    Knob("sgm-many.words_ahead", 4, 8, 16), Knob("sgm-many.atomic_sums", 0, 1),
    Knob("sgm-many.depth", 4, 8, 16)};
constexpr const Paths& paths(int disparities) {
  return disparities <= most_of_few_disparities ? paths_few : paths_many;
}

inline constexpr Knob mog2_cpu_kernel("mog2.cpu_kernel", 0, 1);
inline constexpr Knob mixture_group("mog2.group", 64, 128, 256);

inline constexpr Knob scan_cpu_kernel("cascade.cpu_kernel", 0, 1);
inline constexpr Knob scan_group("cascade.group", 64, 128, 256);
inline constexpr Knob scan_rows("cascade.rows", 8, 16, 32);

}  // namespace knobs
}  // namespace bifovea::tuning
