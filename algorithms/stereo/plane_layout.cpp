#include "stereo/plane_layout.hpp"

#include <algorithm>

#include "core/variants/block_match.hpp"

namespace bifovea::stereo {
namespace {

Rect with_voting_margins(Rect valid, int width, const BlockMatchParameters& parameters) {
  if (valid.empty() || parameters.left_right_check < 0) return valid;
  const int x = std::max(parameters.max_disparity() + 1, 0);
  return {x, valid.y, std::min(width, width + parameters.min_disparity) - x, valid.height};
}

/// Rows start on a cache line.
int words_for(int columns) {
  return detail::round_up(columns, 64) / 4;
}

}  // namespace

PlaneLayout::PlaneLayout(Size image_size, const BlockMatchParameters& parameters)
    : size(image_size),
      valid(parameters.valid_region(size)),
      matched(with_voting_margins(valid, size.width, parameters)),
      left_x(matched.x - parameters.block / 2),
      right_x(left_x - parameters.max_disparity()),
      left_words(words_for(matched.width + parameters.block + tuning::match_column_overrun)),
      right_words(left_words + words_for(parameters.disparities + tuning::match_candidate_overrun)),
      // Kept within the planes, where the matcher reads at them.
      first_free(std::clamp(-right_x, 0, matched.width + parameters.block)),
      last_free(std::clamp(size.width - parameters.disparities - right_x, 0,
                           matched.width + parameters.block)) {}

}  // namespace bifovea::stereo
