// A function for each operation. docs/reference/operations.md says what each takes and gives.
//
//     DeviceArray small = resize(queue, median(queue, photo, 5), {640, 360});
//
// Each takes a batch too. It enqueues its work, and returns a new array from the device's pool. For
// a stream of images, a BuiltOperation saves looking up the kernels and tables at each call.
#pragma once

#include <bifovea/depth.hpp>
#include <bifovea/measurements.hpp>
#include <bifovea/morphology.hpp>
#include <bifovea/operation.hpp>

namespace bifovea {

inline DeviceArray to_grey(Queue& queue, const DeviceArray& image, bool bgr = false) {
  return run_operation(queue, "to_grey", {image}, {{"bgr", bgr}})[0];
}

inline DeviceArray integral(Queue& queue, const DeviceArray& image,
                            const std::string& kind = "sums") {
  return run_operation(queue, "integral", {image}, {{"kind", kind}})[0];
}

inline DeviceArray convert(Queue& queue, const DeviceArray& image, ElementType type,
                           double scale = 1, double offset = 0) {
  return run_operation(
      queue, "convert", {image},
      {{"dtype", std::string(name_of(type))}, {"scale", scale}, {"offset", offset}})[0];
}

inline DeviceArray convert_colour(Queue& queue, const DeviceArray& image, const std::string& source,
                                  const std::string& target, const std::string& standard = "bt601",
                                  bool full_range = false) {
  return run_operation(queue, "convert_colour", {image},
                       {{"source", source},
                        {"target", target},
                        {"standard", standard},
                        {"full_range", full_range}})[0];
}

inline DeviceArray resize(Queue& queue, const DeviceArray& image, Size size,
                          const std::string& interpolation = "linear", bool antialias = false) {
  return run_operation(
      queue, "resize", {image},
      {{"size", size}, {"interpolation", interpolation}, {"antialias", antialias}})[0];
}

inline DeviceArray flip(Queue& queue, const DeviceArray& image,
                        const std::string& direction = "horizontal") {
  return run_operation(queue, "flip", {image}, {{"direction", direction}})[0];
}

/// In these four, `more` holds any of the other parameters, such as {{"border", "repeat"}}.
inline DeviceArray pad(Queue& queue, const DeviceArray& image, int top, int bottom, int left,
                       int right, Settings more = {}) {
  more.insert({{"top", top}, {"bottom", bottom}, {"left", left}, {"right", right}});
  return run_operation(queue, "pad", {image}, std::move(more))[0];
}

inline DeviceArray warp(Queue& queue, const DeviceArray& image, const NumberRows& matrix, Size size,
                        Settings more = {}) {
  more.insert({{"matrix", matrix}, {"size", size}});
  return run_operation(queue, "warp", {image}, std::move(more))[0];
}

inline DeviceArray remap(Queue& queue, const DeviceArray& image, const DeviceArray& map,
                         const std::string& precision = "thirty_seconds", Settings more = {}) {
  more.emplace("precision", precision);
  return run_operation(queue, "remap", {image, map}, std::move(more))[0];
}

inline DeviceArray to_tensor(Queue& queue, const DeviceArray& images, Size size,
                             Settings more = {}) {
  more.emplace("size", size);
  return run_operation(queue, "to_tensor", {images}, std::move(more))[0];
}

/// In the filters, `more` holds the parameters that have no argument here, such as
/// `{{"border", "constant"}, {"border_value", 255}}`.
///
/// In these four, `element` is the side of a square, or an Element.
inline DeviceArray erode(Queue& queue, const DeviceArray& image, const Value& element = 3,
                         Settings more = {}) {
  more.emplace("element", element);
  return run_operation(queue, "erode", {image}, std::move(more))[0];
}

inline DeviceArray dilate(Queue& queue, const DeviceArray& image, const Value& element = 3,
                          Settings more = {}) {
  more.emplace("element", element);
  return run_operation(queue, "dilate", {image}, std::move(more))[0];
}

inline DeviceArray opening(Queue& queue, const DeviceArray& image, const Value& element = 3,
                           Settings more = {}) {
  more.emplace("element", element);
  return run_operation(queue, "opening", {image}, std::move(more))[0];
}

inline DeviceArray closing(Queue& queue, const DeviceArray& image, const Value& element = 3,
                           Settings more = {}) {
  more.emplace("element", element);
  return run_operation(queue, "closing", {image}, std::move(more))[0];
}

inline DeviceArray median(Queue& queue, const DeviceArray& image, int side = 3,
                          Settings more = {}) {
  more.emplace("side", side);
  return run_operation(queue, "median", {image}, std::move(more))[0];
}

inline DeviceArray clean_mask(Queue& queue, const DeviceArray& mask,
                              const std::optional<CleanUp>& clean_up = {}) {
  return run_operation(queue, "clean_mask", {mask}, {{"clean_up", clean_up}})[0];
}

inline DeviceArray fill_holes(Queue& queue, const DeviceArray& mask) {
  return run_operation(queue, "fill_holes", {mask})[0];
}

inline DeviceArray separable_filter(Queue& queue, const DeviceArray& image,
                                    const std::vector<float>& row_taps,
                                    const std::optional<std::vector<float>>& column_taps = {},
                                    Settings more = {}) {
  more.insert({{"row_taps", row_taps}, {"column_taps", column_taps}});
  return run_operation(queue, "separable_filter", {image}, std::move(more))[0];
}

inline DeviceArray gaussian_blur(Queue& queue, const DeviceArray& image,
                                 std::optional<double> sigma, Settings more = {}) {
  more.emplace("sigma", sigma);
  return run_operation(queue, "gaussian_blur", {image}, std::move(more))[0];
}

/// `side` is an integer or a Size.
inline DeviceArray box_blur(Queue& queue, const DeviceArray& image, const Value& side,
                            Settings more = {}) {
  more.emplace("side", side);
  return run_operation(queue, "box_blur", {image}, std::move(more))[0];
}

inline DeviceArray convolve(Queue& queue, const DeviceArray& image, const NumberRows& kernel,
                            Settings more = {}) {
  more.emplace("kernel", kernel);
  return run_operation(queue, "convolve", {image}, std::move(more))[0];
}

inline DeviceArray bilateral(Queue& queue, const DeviceArray& image, int diameter,
                             double sigma_colour, double sigma_space, Settings more = {}) {
  more.insert(
      {{"diameter", diameter}, {"sigma_colour", sigma_colour}, {"sigma_space", sigma_space}});
  return run_operation(queue, "bilateral", {image}, std::move(more))[0];
}

inline DeviceArray guided_filter(Queue& queue, const DeviceArray& image, const DeviceArray& guide,
                                 int radius, double epsilon) {
  return run_operation(queue, "guided_filter", {image, guide},
                       {{"radius", radius}, {"epsilon", epsilon}})[0];
}

inline std::vector<DeviceArray> gaussian_pyramid(Queue& queue, const DeviceArray& image, int levels,
                                                 const std::string& sampling = "even") {
  return run_operation(queue, "gaussian_pyramid", {image},
                       {{"levels", levels}, {"sampling", sampling}});
}

inline DeviceArray sobel(Queue& queue, const DeviceArray& image, int dx, int dy,
                         Settings more = {}) {
  more.insert({{"dx", dx}, {"dy", dy}});
  return run_operation(queue, "sobel", {image}, std::move(more))[0];
}

inline DeviceArray threshold(Queue& queue, const DeviceArray& image, double level) {
  return run_operation(queue, "threshold", {image}, {{"level", level}})[0];
}

/// The `method` that finds the level is "otsu".
inline DeviceArray threshold(Queue& queue, const DeviceArray& image, const std::string& method) {
  return run_operation(queue, "threshold", {image}, {{"level", method}})[0];
}

inline DeviceArray adaptive_threshold(Queue& queue, const DeviceArray& image, int side,
                                      double offset = 0, const std::string& method = "mean") {
  return run_operation(queue, "adaptive_threshold", {image},
                       {{"side", side}, {"offset", offset}, {"method", method}})[0];
}

inline DeviceArray histogram(Queue& queue, const DeviceArray& image, std::optional<int> bins = {},
                             std::optional<double> low = {}, std::optional<double> high = {}) {
  return run_operation(queue, "histogram", {image},
                       {{"bins", bins}, {"low", low}, {"high", high}})[0];
}

inline DeviceArray equalise(Queue& queue, const DeviceArray& image) {
  return run_operation(queue, "equalise", {image})[0];
}

inline DeviceArray clahe(Queue& queue, const DeviceArray& image, double clip = 40,
                         const Value& tiles = 8) {
  return run_operation(queue, "clahe", {image}, {{"clip", clip}, {"tiles", tiles}})[0];
}

inline DeviceArray canny(Queue& queue, const DeviceArray& image, double low, double high,
                         const std::string& norm = "l1") {
  return run_operation(queue, "canny", {image}, {{"low", low}, {"high", high}, {"norm", norm}})[0];
}

inline DeviceArray distance_transform(Queue& queue, const DeviceArray& mask) {
  return run_operation(queue, "distance_transform", {mask})[0];
}

/// It waits for the device.
inline DeviceArray watershed(Queue& queue, const DeviceArray& image, const DeviceArray& markers,
                             const std::optional<DeviceArray>& mask = {}, int connectivity = 4) {
  return run_operation(queue, "watershed",
                       mask ? std::vector{image, markers, *mask} : std::vector{image, markers},
                       {{"connectivity", connectivity}})[0];
}

/// These three take one image, and wait. The first has an entry for each channel.
inline std::vector<Statistics> statistics(Queue& queue, const DeviceArray& image) {
  return statistics_in(tabulate_operation(queue, "statistics", {image}));
}

inline std::vector<MeasuredRegion> measure(Queue& queue, const DeviceArray& labels,
                                           const std::optional<DeviceArray>& image = {}) {
  return regions_in(tabulate_operation(queue, "measure",
                                       image ? std::vector{labels, *image} : std::vector{labels}));
}

inline std::vector<Contour> contours(Queue& queue, const DeviceArray& mask,
                                     bool corners_only = false) {
  return contours_in(
      tabulate_operation(queue, "contours", {mask}, {{"corners_only", corners_only}}));
}

/// These three need the `min_disparity` of the search, to know its invalid value.
inline DeviceArray fill_disparity(Queue& queue, const DeviceArray& disparity, int min_disparity) {
  return run_operation(queue, "fill_disparity", {disparity}, {{"min_disparity", min_disparity}})[0];
}

inline DeviceArray to_pixels(Queue& queue, const DeviceArray& disparity, int min_disparity) {
  return run_operation(queue, "to_pixels", {disparity}, {{"min_disparity", min_disparity}})[0];
}

inline DeviceArray to_depth(Queue& queue, const DeviceArray& disparity,
                            const DepthGeometry& geometry, int min_disparity,
                            double max_depth = std::numeric_limits<double>::infinity(),
                            const std::string& unit = "m") {
  return run_operation(queue, "to_depth", {disparity},
                       {{"geometry", geometry},
                        {"min_disparity", min_disparity},
                        {"max_depth", max_depth},
                        {"unit", unit}})[0];
}

inline DeviceArray quantise(Queue& queue, const DeviceArray& values, double scale) {
  return run_operation(queue, "quantise", {values}, {{"scale", scale}})[0];
}

}  // namespace bifovea
