#include "filters/separable.hpp"

#include <algorithm>
#include <cmath>

#include <bifovea/internal/text.hpp>

#include "core/constants.hpp"
#include "core/operation_kit.hpp"
#include "core/variants/filters.hpp"

namespace bifovea::filters {
namespace {

constexpr std::size_t most_taps = 8191;

/// As many as a kernel's argument holds.
using HeldTaps = std::array<float, 16>;

void check_taps(const char* which, const Taps& taps) {
  if (taps.size() % 2 == 0 || taps.size() > most_taps) {
    throw ParameterError(detail::concat("the ", which, " need an odd number of taps, up to ",
                                        most_taps, ", not ", taps.size()));
  }
  if (!std::ranges::all_of(taps, [](float tap) { return std::isfinite(tap); })) {
    throw ParameterError(detail::concat("a tap of the ", which, " is not a finite number"));
  }
}

bool is_symmetric(const Taps& taps) {
  return std::equal(taps.begin(), taps.end(), taps.rbegin());
}

HeldTaps first_of(const Taps& taps) {
  HeldTaps held{};
  std::copy_n(taps.begin(), std::min(taps.size(), held.size()), held.begin());
  return held;
}

/// What the row taps make of a row of the border's constant.
float filtered_constant(const SeparableTaps& taps, const Border& border) {
  float sum = 0;
  for (const float tap : taps.rows) sum += tap * border.number;
  return sum;
}

Pass one_pass_filter(const Device& device, const ArrayShape& shape, const SeparableTaps& taps,
                     bool symmetric, const Border& border) {
  const Size counts{static_cast<int>(taps.rows.size()), static_cast<int>(taps.columns.size())};
  const tuning::SeparableShape tiling = tuning::separable_shape(device, shape, counts);
  const int cost_of_a_row = tiling.run * (40 + 3 * (counts.width + counts.height));
  const Kernel kernel = kernel_for(device, "filters/separable.cl", "separable_filter",
                                   {{"GROUP_SIZE", tiling.group_size},
                                    {"RUN", tiling.run},
                                    {"STEP_ROWS", tiling.step_rows},
                                    {"MOST_ROWS", tuning::most_separable_rows},
                                    {"CHANNELS", shape.pixel.channels},
                                    {"ROW_TAPS", counts.width},
                                    {"COLUMN_TAPS", counts.height},
                                    {"SYMMETRIC", symmetric}})
                            .with_cost(cost_of_a_row * (tiling.band_rows + counts.height));
  const Grid grid{tiling.strips, detail::divide_up(shape.size.height, tiling.band_rows),
                  shape.depth};
  const float constant = filtered_constant(taps, border);
  return [=, source = Source(shape, border), rows = first_of(taps.rows),
          columns = first_of(taps.columns)](Queue& queue, const DeviceArray& input,
                                            const DeviceArray& output) {
    queue.launch(kernel, grid, as_bytes(input), source, rows, columns, constant, tiling.band_rows,
                 as_bytes(output));
  };
}

Pass along_axis(const Device& device, const ArrayShape& shape, const Taps& taps, bool along_rows,
                const Border& border) {
  constexpr int group_size = tuning::long_filter_group_size;
  constexpr int outputs = tuning::long_filter_outputs;
  const Kernel kernel =
      kernel_for(device, "filters/long_filter.cl", "long_filter",
                 {{"GROUP_SIZE", group_size},
                  {"OUTPUTS", outputs},
                  {"ELEMENT_BYTES", bytes_in(shape.pixel.element)}})
          .with_cost(300 + (30.0 + 3 * outputs) * static_cast<double>(taps.size()));
  const int across = detail::divide_up(shape.size.width, along_rows ? outputs : 1);
  const Grid grid{detail::divide_up(across * shape.pixel.channels, group_size),
                  detail::divide_up(shape.size.height, along_rows ? 1 : outputs), shape.depth};
  return [=, source = Source(shape, border), table = constants(device, taps)](
             Queue& queue, const DeviceArray& input, const DeviceArray& output) {
    queue.launch(kernel, grid, as_bytes(input), source, int{along_rows}, table,
                 static_cast<int>(table.size()), as_bytes(output),
                 static_cast<int>(output.pixel().element));
  };
}

}  // namespace

void SeparableTaps::validate() const {
  check_taps("rows", rows);
  check_taps("columns", columns);
}

Pass separable_filter(const Device& device, const ArrayShape& shape, const SeparableTaps& taps,
                      const Border& border) {
  taps.validate();
  const bool symmetric = is_symmetric(taps.rows) && is_symmetric(taps.columns);
  const std::size_t longest = std::max(taps.rows.size(), taps.columns.size());
  const bool crashes_the_compiler = detail::contains(device.info().driver, "PoCL 5.");
  if ((symmetric ? longest / 2 + 1 : longest) <= HeldTaps().size() && !crashes_the_compiler)
    return one_pass_filter(device, shape, taps, symmetric, border);
  return two_pass_filter(device, shape, taps, border, {device, shape.of(ElementType::f32)});
}

Pass two_pass_filter(const Device& device, const ArrayShape& shape, const SeparableTaps& taps,
                     const Border& border, const DeviceArray& between) {
  taps.validate();
  const Border filtered{border.rule, 0, filtered_constant(taps, border)};
  return [between, rows = along_axis(device, shape, taps.rows, true, border),
          columns = along_axis(device, between.shape(), taps.columns, false, filtered)](
             Queue& queue, const DeviceArray& input, const DeviceArray& output) {
    rows(queue, input, between);
    columns(queue, between, output);
  };
}

}  // namespace bifovea::filters
