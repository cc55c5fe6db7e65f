#include "filters/sliding_window.hpp"

#include <bit>

#include "core/variants/filters.hpp"

namespace bifovea::filters {
namespace {

constexpr int window_run = 4;

/// How many totals a group of the first pass makes. A row is shared out evenly.
int stretch_results(const ArrayShape& shape, int window_width) {
  const int channels = shape.pixel.channels;
  const int pixels = tuning::window_group_size / channels * tuning::window_span - window_width + 1;
  const int runs = detail::divide_up(row_length(shape), window_run);
  const int stretches = detail::divide_up(runs, pixels * channels / window_run);
  return detail::divide_up(runs, stretches) * window_run;
}

Pass sliding_window(const Device& device, const ArrayShape& shape, Size window, bool sums,
                    std::uint32_t flip, const Border& border) {
  const int bytes = bytes_in(shape.pixel.element);
  const Program program =
      Program::built_in(device, "filters/sliding_window.cl",
                        {{"GROUP_SIZE", tuning::window_group_size},
                         {"COLUMN_GROUP_SIZE", tuning::window_column_group_size},
                         {"SPAN", tuning::window_span},
                         {"CHANNELS", shape.pixel.channels},
                         {"ELEMENT_BYTES", bytes},
                         {"SUMS", sums}});
  const bool slides = sums && bytes < 4;
  const int lanes = bytes == 1 ? 2 : 1;
  const int runs = detail::divide_up(row_length(shape), window_run);
  // Rows of totals start on a cache line.
  const int between_runs = detail::round_up(runs, 16);
  const int between_rows = detail::round_up(shape.size.height + window.height - 1, lanes);
  const Buffer<std::byte> between(device, std::size_t(between_runs) * window_run * between_rows *
                                              shape.depth * bytes * (slides ? 2 : 1));
  const int results = stretch_results(shape, window.width);
  // A band that slides first sums a window's rows, so it must not be much shorter than that.
  const int band_rows = slides ? std::max(32, window.height) : window.height;
  const auto area = static_cast<std::uint32_t>(window.area());
  const std::uint32_t inverse =
      slides ? ~0U / area : std::bit_cast<std::uint32_t>(1.0F / static_cast<float>(area));

  return [=, source = Source(shape, border), rows = program.kernel("window_rows").with_cost(3000),
          columns = program.kernel("window_columns").with_cost(100 * (band_rows + window.height))](
             Queue& queue, const DeviceArray& input, const DeviceArray& output) {
    const int depth = input.shape().depth;
    queue.launch(
        rows, Grid{detail::divide_up(runs * window_run, results), between_rows / lanes, depth},
        as_bytes(input), source, window, flip, results, between, between_runs, between_rows);
    queue.launch(columns,
                 Grid{detail::divide_up(runs, columns.group_size()),
                      detail::divide_up(source.height, band_rows), depth},
                 between, between_runs, between_rows, source, window, flip, inverse, band_rows,
                 as_bytes(output));
  };
}

}  // namespace

Pass window_mean(const Device& device, const ArrayShape& shape, Size window, const Border& border) {
  return sliding_window(device, shape, window, true, key_flip(shape.pixel.element), border);
}

Pass window_extreme(const Device& device, const ArrayShape& shape, Size window, Extreme extreme,
                    const Border& border) {
  return sliding_window(device, shape, window, false, key_flip(shape.pixel.element, extreme),
                        border);
}

}  // namespace bifovea::filters
