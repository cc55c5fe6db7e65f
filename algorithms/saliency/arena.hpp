// The device memory that the stages of a saliency model share.
#pragma once

#include "core/variants/shapes.hpp"
#include "saliency/plan.hpp"

namespace bifovea::saliency {

/// As in kernels_cl/saliency/maps.h.
inline constexpr int statistics_words = 16;
inline constexpr int most_word = 1;
inline constexpr int first_round_word = 5;

struct Arena {
  Arena(const Device& device, const Plan& plan)
      : maps(device, plan.floats),
        statistics(device, std::size_t{statistics_words} * plan.map_count) {}

  [[nodiscard]] Image<float> image(const Map& map) const {
    return imaging::image_within(maps, map.offset, map.size);
  }

  Buffer<float> maps;
  Buffer<std::uint32_t> statistics;
};

inline Program compile(const Device& device, const char* file) {
  return Program::built_in(device, file, {{"GROUP_SIZE", tuning::plain_group_size}});
}

inline int groups_for(const Map& map) {
  return detail::divide_up(static_cast<int>(map.size.area()), 2 * tuning::plain_group_size);
}

}  // namespace bifovea::saliency
