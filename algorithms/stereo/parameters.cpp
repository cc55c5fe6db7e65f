#include <algorithm>

#include <bifovea/internal/parameter_tables.hpp>
#include <bifovea/stereo.hpp>

namespace bifovea {
namespace {

constexpr int disparity_limit = BlockMatchParameters::disparity_limit;

// What the two dense matchers have alike.

template <class P>
Parameter disparities_field() {
  return Parameter("disparities", &P::disparities, "How many disparities to search")
      .from(1, P::most_disparities)
      .known_as("the number of disparities")
      .without_flag();
}

template <class P>
Parameter min_disparity_field() {
  return Parameter("min_disparity", &P::min_disparity, "The least disparity searched")
      .from(-disparity_limit, disparity_limit)
      .known_as("the minimum disparity");
}

template <class P>
Parameter uniqueness_field() {
  return Parameter("uniqueness", &P::uniqueness,
                   "The percentage by which a match must beat the others; 0 is off")
      .known_as("the uniqueness ratio");
}

template <class P>
Parameter left_right_check_field() {
  return Parameter("left_right_check", &P::left_right_check,
                   "Drop matches that the right view contradicts by more pixels; -1 is off")
      .with_flag("--lr-check");
}

template <class P>
Parameter speckle_size_field() {
  return Parameter("speckle_size", &P::speckle_size,
                   "Drop patches of at most this many pixels; 0 is off")
      .at_least(0)
      .known_as("the speckle size");
}

template <class P>
Parameter speckle_range_field() {
  return Parameter("speckle_range", &P::speckle_range,
                   "The largest step within a patch, in sixteenths of a pixel")
      .at_least(0)
      .known_as("the speckle range")
      .without_flag();
}

template <class P>
void check_search(const P& parameters) {
  check_fields(parameters);
  detail::require_range("the largest disparity searched", parameters.max_disparity(),
                        -disparity_limit, disparity_limit);
}

}  // namespace

const ParameterTable& table_of(const BlockMatchParameters& /*parameters*/) {
  using P = BlockMatchParameters;
  static const ParameterTable table{
      "BlockMatchParameters",
      "Dense block matching. The defaults are those of OpenCV's StereoBM.",
      {
          disparities_field<P>(),
          min_disparity_field<P>(),
          Parameter("block", &P::block, "The side of the window that is matched")
              .from(5, 255)
              .odd()
              .known_as("the block size")
              .without_flag(),
          Parameter("prefilter", &P::prefilter, {"x_sobel", "normalized"},
                    "How brightness is taken out")
              .known_as("the prefilter"),
          Parameter("prefilter_size", &P::prefilter_size, "The normalized prefilter's window")
              .from(5, 255)
              .odd()
              .known_as("the prefilter size"),
          Parameter("prefilter_cap", &P::prefilter_cap, "Prefilter responses are clipped to this")
              .from(1, 63)
              .known_as("the prefilter cap"),
          Parameter("texture", &P::texture,
                    "The least sum of absolute prefilter responses in a valid window")
              .at_least(0)
              .known_as("the texture threshold"),
          uniqueness_field<P>().at_least(0),
          left_right_check_field<P>(),
          speckle_size_field<P>(),
          speckle_range_field<P>(),
          Parameter("left_region", &P::left_region,
                    "The part of the left image that rectification left valid; by default all")
              .without_flag(),
          Parameter("right_region", &P::right_region, "The same, of the right image")
              .without_flag(),
      }};
  return table;
}

const ParameterTable& table_of(const SemiGlobalParameters& /*parameters*/) {
  using P = SemiGlobalParameters;
  static const ParameterTable table{
      "SemiGlobalParameters",
      "Semi-global matching on a census cost, where a match costs from 0 to 32.",
      {
          disparities_field<P>(),
          min_disparity_field<P>(),
          Parameter("paths", &P::paths,
                    "The directions along which costs are summed; fewer are faster")
              .only({4, 8})
              .known_as("the number of paths"),
          Parameter("p1", &P::p1, "What a step of one disparity between neighbours costs")
              .from(0, P::highest_penalty)
              .known_as("the penalty P1"),
          Parameter("p2", &P::p2, "What a larger step costs; at least p1, and more is smoother")
              .from(0, P::highest_penalty)
              .known_as("the penalty P2"),
          uniqueness_field<P>().from(0, 1000),
          Parameter("sub_pixel", &P::sub_pixel, "Whether disparities have fractions")
              .with_flag("--no-sub-pixel", "Give whole pixels"),
          Parameter("median", &P::median, "Whether a 3x3 median smooths the result")
              .with_flag("--no-median", "Leave out the 3x3 median"),
          left_right_check_field<P>(),
          speckle_size_field<P>(),
          speckle_range_field<P>(),
      }};
  return table;
}

const ParameterTable& table_of(const TileMatchParameters& /*parameters*/) {
  using P = TileMatchParameters;
  static const ParameterTable table{
      "TileMatchParameters",
      "One disparity for each tile.",
      {
          Parameter("tile", &P::tile, "A tile's width and height, odd or even")
              .from(1, P::largest_side)
              .known_as("the tile size")
              .without_flag(),
          Parameter("disparities", &P::disparities,
                    "How many to search, from 0 upward; by default a quarter of the width")
              .from(1, max_image_side)
              .known_as("the number of disparities")
              .without_flag(),
      }};
  return table;
}

void BlockMatchParameters::validate() const {
  check_search(*this);
}

void SemiGlobalParameters::validate() const {
  check_search(*this);
  detail::require_range("the penalty P2, which is never below P1,", p2, p1, highest_penalty);
  // It is not in the table, since Python and the command take it from the images' format.
  detail::require_range("the number of significant bits", bits, 8, 16);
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
  check_fields(*this);
}

int TileMatchParameters::disparities_for(int width) const {
  return disparities.value_or(std::max(width / 4, 1));
}

}  // namespace bifovea
