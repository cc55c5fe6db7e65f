#include "geometry/resampler.hpp"

#include <algorithm>
#include <bit>

#include "core/operation_kit.hpp"
#include "core/variants/geometry_shapes.hpp"
#include "geometry/uploaded.hpp"

namespace bifovea::geometry {
namespace {

using Axis = std::vector<Taps>;

Size size_of(const Resampling& plan) {
  return {static_cast<int>(plan.across.size()), static_cast<int>(plan.down.size())};
}

int end_of(const Taps& taps) {
  return taps.first + static_cast<int>(taps.weights.size());
}

/// As resample.cl reads it.
std::vector<std::uint32_t> ragged_table(const Axis& axis, bool of_bytes) {
  std::vector<std::uint32_t> table(2 * axis.size() + 2);
  for (std::size_t i = 0; i < axis.size(); ++i) {
    table[2 * i] = axis[i].first;
    table[2 * i + 1] = table.size();
    for (const double weight : axis[i].weights) {
      table.push_back(of_bytes ? static_cast<std::uint32_t>(static_cast<int>(weight))
                               : std::bit_cast<std::uint32_t>(static_cast<float>(weight)));
    }
  }
  table[2 * axis.size() + 1] = table.size();
  return table;
}

Operation::Launcher in_two_launches(const Device& device, const ArrayShape& image,
                                    const Resampling& plan) {
  const bool of_bytes = image.pixel.element == ElementType::u8;
  const int channels = image.pixel.channels, row_length = size_of(plan).width * channels;
  const DeviceArray sums(device, {{of_bytes ? ElementType::i32 : ElementType::f32, channels},
                                  {size_of(plan).width, image.size.height},
                                  image.depth});
  const auto kernel = [&](const char* name, const Axis& axis) {
    const auto taps = static_cast<double>(axis[axis.size() / 2].weights.size());
    return kernel_for(device, "geometry/resample.cl", name, {}, {{"ELEMENT", image.pixel.element}})
        .with_cost(100 + 20 * taps);
  };
  return [=, across = kernel("resample_across", plan.across),
          down = kernel("resample_down", plan.down),
          columns = uploaded(device, ragged_table(plan.across, of_bytes)),
          rows = uploaded(device, ragged_table(plan.down, of_bytes)),
          as_pillow = int{plan.as_pillow}, scale = plan.scale,
          bias = plan.bias](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(across, element_grid(across, sums.shape()), inputs[0], columns, channels,
                 as_pillow, row_length, sums);
    queue.launch(down, element_grid(down, results[0].shape()), sums, rows, as_pillow, scale, bias,
                 row_length, results[0]);
  };
}

/// An axis with the same number of weights for every pixel, whose first sources never go back.
struct EvenAxis {
  /// `count` may come out above the image's `length`, and the axis is then of no use.
  EvenAxis(const Axis& axis, int length, int multiple) : firsts(axis.size()), axis_(axis) {
    int least = length;
    for (std::size_t i = axis.size(); i-- > 0;) {
      firsts[i] = least = std::min(least, axis[i].first);
      count = std::max(count, detail::round_up(end_of(axis[i]) - least, multiple));
    }
    for (int& first : firsts) first = std::min(first, length - count);
  }

  [[nodiscard]] int weight(int i, int tap) const {
    const int at = firsts[i] + tap;
    const Taps& taps = axis_[i];
    return at >= taps.first && at < end_of(taps) ? static_cast<int>(taps.weights[at - taps.first])
                                                 : 0;
  }

  /// The most pixels of a tile, such that none needs more than `most_sources`.
  [[nodiscard]] int longest_tile(int most_sources) const {
    const auto all_fit = [&](std::size_t length) {
      for (std::size_t i = 0; i < firsts.size(); i += length) {
        if (firsts[std::min(i + length, firsts.size()) - 1] + count - firsts[i] > most_sources)
          return false;
      }
      return true;
    };
    int length = most_sources;
    while (length > 1 && !all_fit(length)) --length;
    return length;
  }

  std::vector<int> firsts;
  int count = 0;

 private:
  const Axis& axis_;
};

/// The kernel's Plan.
struct TilePlan {
  int fours_across = 0, taps_down = 0;
  int first_columns_at = 0, first_rows_at = 0, row_weights_at = 0;
  int tile_rows = 0;
  int as_pillow = 0;
};

Operation::Launcher in_tiles(const Device& device, const ArrayShape& image, const Resampling& plan,
                             const EvenAxis& across, const EvenAxis& down) {
  const tuning::ResampleShape shape = tuning::resample_shape(device);
  const Size size = size_of(plan);
  std::vector<int> table;
  for (int four = 0; four < across.count; four += 4) {
    for (int i = 0; i < 4 * size.width; ++i) table.push_back(across.weight(i / 4, four + i % 4));
  }
  const auto append = [&](const std::vector<int>& entries) {
    table.insert(table.end(), entries.begin(), entries.end());
    return static_cast<int>(table.size() - entries.size());
  };
  const TilePlan tiles{across.count / 4,
                       down.count,
                       append(across.firsts),
                       append(down.firsts),
                       static_cast<int>(table.size()),
                       down.longest_tile(shape.most_source_rows),
                       int{plan.as_pillow}};
  for (int i = 0; i < size.height * down.count; ++i)
    table.push_back(down.weight(i / down.count, i % down.count));

  const double products = 1.0 * shape.tile_width * image.pixel.channels *
                          (shape.most_source_rows * across.count + tiles.tile_rows * down.count);
  const Kernel kernel = kernel_for(device, "geometry/resample_bytes.cl", "resample_bytes",
                                   {{"GROUP_SIZE", shape.group_size},
                                    {"CHANNELS", image.pixel.channels},
                                    {"TILE_WIDTH", shape.tile_width},
                                    {"MOST_SOURCE_ROWS", shape.most_source_rows},
                                    {"ROWS_AT_ONCE", shape.rows_at_once}},
                                   {{"ELEMENT", ElementType::u8}})
                            .with_cost(1000 + 5 * products / shape.group_size);
  const Grid grid{detail::divide_up(size.width, shape.tile_width),
                  detail::divide_up(size.height, tiles.tile_rows), image.depth};
  return [=, weights = uploaded(device, table)](Queue& queue, Operation::Arrays inputs,
                                                Operation::Arrays results) {
    queue.launch(kernel, grid, inputs[0], weights, tiles, size, results[0]);
  };
}

/// As shrink.cl takes it.
struct Shrinking {
  Size block;
  int channels = 0, pixel_step = 0, stretch = 0;
  float scale = 0, bias = 0;
};

Operation::Launcher by_blocks(const Device& device, const ArrayShape& image,
                              const Resampling& plan) {
  const Size size = size_of(plan);
  const Size block{image.size.width / size.width, image.size.height / size.height};
  const int channels = image.pixel.channels;
  const int most_pixels = 16 * (tuning::shrink_group_size / (block.width * channels));
  const int groups = detail::divide_up(size.width, most_pixels);
  const int pixels = detail::round_up(detail::divide_up(size.width, groups), 16);
  const Shrinking job{block,      channels, detail::divide_up(65536, channels), pixels * channels,
                      plan.scale, plan.bias};
  const Kernel kernel =
      kernel_for(device, "geometry/shrink.cl", "shrink_bytes",
                 {{"GROUP_SIZE", tuning::shrink_group_size}}, {{"ELEMENT", ElementType::u8}})
          .with_cost(1000 + 40 * block.height);
  const Grid grid{detail::divide_up(size.width, pixels), size.height, image.depth};
  return [=](Queue& queue, Operation::Arrays inputs, Operation::Arrays results) {
    queue.launch(kernel, grid, inputs[0], job, size.width * channels, results[0]);
  };
}

}  // namespace

Operation::Launcher build_resampler(const Device& device, const ArrayShape& image,
                                    const Resampling& plan) {
  if (image.pixel.element != ElementType::u8) return in_two_launches(device, image, plan);
  if (plan.of_whole_blocks) return by_blocks(device, image, plan);
  const EvenAxis across(plan.across, image.size.width, 4);
  const EvenAxis down(plan.down, image.size.height, 1);
  // With more taps, neighbouring tiles would filter mostly the same rows.
  const bool suits_tiles = across.count <= image.size.width &&
                           down.count <= tuning::resample_shape(device).most_source_rows * 2 / 3;
  return suits_tiles ? in_tiles(device, image, plan, across, down)
                     : in_two_launches(device, image, plan);
}

}  // namespace bifovea::geometry
