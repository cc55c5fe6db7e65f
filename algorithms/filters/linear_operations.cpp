// Blurs, and filters with the caller's own weights.
#include <bifovea/smoothing.hpp>
#include <cmath>

#include <bifovea/internal/text.hpp>

#include "core/operation_kit.hpp"
#include "filters/neighbours.hpp"
#include "filters/separable.hpp"
#include "filters/sliding_window.hpp"

namespace bifovea::linear_operations {
namespace {

using enum ElementType;
using filters::SeparableTaps;
using filters::Taps;
using Job = Operation::Job;

constexpr const char* about_sums =
    "It sums in float32. The result has the image's type, rounded and saturated. NaN and infinity "
    "spread to the results whose windows hold them.";

/// For Operation::results: one like the input, once `check` has let the job pass.
auto checked_by(auto check) {
  return [check](const Job& job) {
    check(job);
    return filters::like_input(job);
  };
}

auto build_separable(SeparableTaps (*taps_of)(const Job&)) {
  return [taps_of](const Device& device, const Job& job) {
    return filters::launcher_of(
        filters::separable_filter(device, job.input(), taps_of(job), border_of(job)));
  };
}

SeparableTaps given_taps(const Job& job) {
  const auto rows = job.get<Taps>("row_taps");
  SeparableTaps taps{rows, job.get<std::optional<Taps>>("column_taps").value_or(rows)};
  taps.validate();
  return taps;
}

Operation separable_filter() {
  const Taps binomial{1 / 64.F, 6 / 64.F, 15 / 64.F, 20 / 64.F, 15 / 64.F, 6 / 64.F, 1 / 64.F};
  const Taps slope{-1, 0, 2};
  const Settings long_columns{{"row_taps", slope},
                              {"column_taps", Taps(35, 0.03F)},
                              {"border", "constant"},
                              {"border_value", 77}};
  return {
      .name = "separable_filter",
      .summary =
          "The image correlated along its rows and then its columns, as OpenCV's sepFilter2D.",
      .details = about_sums,
      .inputs = {{"image", {u8, u16, i16, f16, f32}, any_channels}},
      .parameters = with_border(
          {Parameter::required("row_taps", ValueKind::taps, "An odd number of weights, up to 8191"),
           Parameter::optional("column_taps", ValueKind::taps,
                               "The same for the columns; by default the rows'")}),
      .results = checked_by(given_taps),
      .reach = Operation::Reach::a_batch,
      .build = build_separable(given_taps),
      .sample = {{{"row_taps", binomial}}, "ef9f77154c4227aa", "blur"},
      .cases = {{{u8, 3}, {{"border", "wrap"}}},
                {{f16, 1}, {{"border", "reflect"}}},
                {{i16, 2}, {{"row_taps", slope}, {"column_taps", binomial}}},
                {{u8, 4}, long_columns},
                {{f16, 1}, long_columns},
                {{f32, 3}, {{"row_taps", Taps(17, 0.06F)}, {"column_taps", Taps{1, 2, 3}}}}},
      .python_class = "SeparableFilter"};
}

SeparableTaps bell_taps(const Job& job) {
  const auto sigma = job.get<std::optional<double>>("sigma");
  const auto side = job.get<std::optional<int>>("side");
  if (!sigma && !side) throw ParameterError("gaussian_blur needs a value for sigma or for side");
  const Taps taps = side ? gaussian_taps_of_side(*side, sigma) : gaussian_taps(*sigma);
  return {taps, taps};
}

Operation gaussian_blur() {
  return {.name = "gaussian_blur",
          .summary = "The image blurred by a Gaussian, as OpenCV's GaussianBlur.",
          .details = std::string("Give `sigma`, `side` or both. ") + about_sums,
          .inputs = {{"image", {u8, u16, i16, f16, f32}, any_channels}},
          .parameters = with_border(
              {Parameter::optional("sigma", ValueKind::number,
                                   "The standard deviation, in pixels; by default OpenCV's for "
                                   "that side")
                   .from(0.01, 1000),
               Parameter::optional("side", ValueKind::integer,
                                   "The number of taps; by default they reach 3 sigma each way")
                   .from(1, 8191)
                   .odd()}),
          .results = checked_by(bell_taps),
          .reach = Operation::Reach::a_batch,
          .build = build_separable(bell_taps),
          .sample = {{{"sigma", 1.5}}, "44d834fb8502fa28"},
          .cases = {{{u16, 3}, {{"side", 7}, {"border", "constant"}, {"border_value", 200}}},
                    {{f32, 4}, {{"border", "repeat"}}},
                    {{u8, 1}, {{"sigma", 5}}}}};
}

Operation box_blur() {
  return {.name = "box_blur",
          .summary = "The mean of the rectangle round each pixel, as OpenCV's blur.",
          .details =
              "Its time hardly depends on the side. Integers are summed exactly, and their mean is "
              "rounded to the nearest, with ties up. NaN and infinity spread only to the results "
              "whose rectangles hold them.",
          .inputs = {{"image", {u8, u16, i16, f32}, any_channels}},
          .parameters = with_border({Parameter::required("side", ValueKind::size,
                                                         "The side of a square, or a width and a "
                                                         "height")
                                         .from(1, filters::widest_window)
                                         .known_as("the box")}),
          .results = filters::like_input,
          .reach = Operation::Reach::a_batch,
          .build =
              [](const Device& device, const Job& job) {
                return filters::launcher_of(filters::window_mean(
                    device, job.input(), job.get<Size>("side"), border_of(job)));
              },
          .sample = {{{"side", 5}}, "fd3e69b64922258c"},
          .cases = {{{u8, 3}, {{"side", Size{22, 2}}, {"border", "reflect"}}},
                    {{u16, 4}, {{"side", Size{1, 12}}, {"border", "wrap"}}},
                    {{i16, 2}, {{"side", 10}, {"border", "constant"}, {"border_value", -300}}},
                    {{f32, 3}, {{"side", Size{19, 6}}}}}};
}

filters::Weights weights_of(const Job& job) {
  const auto rows = job.get<NumberRows>("kernel");
  detail::require_range("the kernel's longer side", std::max(std::ssize(rows), std::ssize(rows[0])),
                        1, filters::widest_window);
  return samples::painted(
      {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, [&](int x, int y) {
        if (std::abs(rows[y][x]) > std::numeric_limits<float>::max())
          throw ParameterError(detail::concat("the weight ", rows[y][x], " does not fit float32"));
        return static_cast<float>(rows[y][x]);
      });
}

Operation convolve() {
  return {
      .name = "convolve",
      .summary = "The weighted sum of each pixel's neighbours, as OpenCV's filter2D.",
      .details = std::string("As there, the kernel is not mirrored, and its anchor is (width / 2, "
                             "height / 2). Weights of 0 are skipped. ") +
                 about_sums,
      .inputs = {{"image", {u8, u16, i16, f16, f32}, any_channels}},
      .parameters = with_border(
          {Parameter::required("kernel", ValueKind::matrix, "The weights, up to 255 by 255"),
           Parameter("offset", 0.0, "What is added to each sum").from(-1e30, 1e30).by_keyword()}),
      .results = checked_by(weights_of),
      .reach = Operation::Reach::a_batch,
      .build =
          [](const Device& device, const Job& job) {
            return filters::launcher_of(filters::weighted_sum(
                device, job.input(), weights_of(job), job.get<float>("offset"), border_of(job)));
          },
      .sample = {{{"kernel", NumberRows{{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}}}}, "aa0780430af331a8"},
      .cases = {{{u8, 4}, {{"kernel", NumberRows(2, std::vector(20, 0.02))}, {"offset", 9.5}}},
                {{u16, 2}, {{"kernel", NumberRows(19, {0.1, -0.05})}, {"border", "repeat"}}},
                {{i16, 1}, {{"border", "wrap"}}},
                {{f16, 3}, {{"border", "constant"}, {"border_value", 0.1}}},
                {{f32, 1}}}};
}

}  // namespace

std::vector<Operation> describe() {
  return {separable_filter(), gaussian_blur(), box_blur(), convolve()};
}

}  // namespace bifovea::linear_operations
