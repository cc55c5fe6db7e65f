#include <algorithm>
#include <limits>

#include <bifovea/stereo.hpp>

namespace bifovea {
namespace {

using detail::require_range;

constexpr int unlimited = std::numeric_limits<int>::max();

template <class Parameters>
void require_search_and_speckles(const Parameters& parameters) {
  constexpr int limit = BlockMatchParameters::disparity_limit;
  require_range("the number of disparities", parameters.disparities, 1,
                Parameters::most_disparities);
  require_range("the minimum disparity", parameters.min_disparity, -limit, limit);
  require_range("the largest disparity searched", parameters.max_disparity(), -limit, limit);
  require_range("the speckle size", parameters.speckle_size, 0, unlimited);
  require_range("the speckle range", parameters.speckle_range, 0, unlimited);
}

void require_odd_window(const char* what, int side) {
  require_range(what, side, 5, 255);
  if (side % 2 == 0) {
    throw ParameterError(detail::concat(what, " must be odd, so that it has a centre, not ", side,
                                        ": use ", side - 1, " or ", side + 1));
  }
}

}  // namespace

void BlockMatchParameters::validate() const {
  require_search_and_speckles(*this);
  require_odd_window("the block size", block);
  require_range("the prefilter", static_cast<int>(prefilter), 0, 1);
  require_odd_window("the prefilter size", prefilter_size);
  require_range("the prefilter cap", prefilter_cap, 1, 63);
  require_range("the texture threshold", texture, 0, unlimited);
  require_range("the uniqueness ratio", uniqueness, 0, unlimited);
}

void SemiGlobalParameters::validate() const {
  require_search_and_speckles(*this);
  if (paths != 4 && paths != 8) {
    throw ParameterError(detail::concat("the number of paths must be 4 or 8, not ", paths));
  }
  require_range("the penalty P1", p1, 0, highest_penalty);
  require_range("the penalty P2, which is never below P1,", p2, p1, highest_penalty);
  require_range("the uniqueness ratio", uniqueness, 0, 1000);
  require_range("the number of significant bits", bits, 8, 16);
}

Rect BlockMatchParameters::valid_region(Size size) const {
  validate();
  const Rect whole{0, 0, detail::checked_image_size(size).width, size.height};
  const Rect left = detail::checked_inside(left_region.value_or(whole), size, "the left region");
  const Rect right = detail::checked_inside(right_region.value_or(whole), size, "the right region");
  const int radius = block / 2;
  const int x = std::max(left.x, right.x + max_disparity()) + radius;
  const int y = std::max(left.y, right.y) + radius;
  const int end_x =
      std::min(std::min(left.right(), right.right()) - radius, size.width + min_disparity);
  const int end_y = std::min(left.bottom(), right.bottom()) - radius;
  if (end_x <= x || end_y <= y) return {};
  return {x, y, end_x - x, end_y - y};
}

int suggested_disparities(int width) {
  constexpr int step = 16;
  const int fifth = std::max(width / 5, 1);
  if (fifth < step) return fifth;
  return std::min((fifth + step / 2) / step * step, BlockMatchParameters::most_disparities);
}

void TileMatchParameters::validate() const {
  require_range("the tile width", tile.width, 1, largest_side);
  require_range("the tile height", tile.height, 1, largest_side);
  if (disparities) require_range("the number of disparities", *disparities, 1, max_image_side);
}

int TileMatchParameters::disparities_for(int width) const {
  return disparities.value_or(std::max(width / 4, 1));
}

}  // namespace bifovea
