#include "filters/neighbours.hpp"

#include "core/constants.hpp"
#include "core/operation_kit.hpp"
#include "core/variants/filters.hpp"

namespace bifovea::filters {
namespace {

constexpr Size tile = tuning::neighbour_tile;
constexpr int tile_result_rows =
    tuning::plain_group_size / tile.width * tuning::neighbour_item_rows;

/// The tables of kernels_cl/filters/neighbours.cl.
struct Patches {
  struct Patch {
    int left, top, rows, end;
  };
  struct Neighbour {
    int place;
    float weight;
  };

  std::vector<Patch> patches;
  std::vector<Neighbour> neighbours;
  int halo = 0;  ///< In elements.
};

/// Weights too wide for a tile are cut into single rows, so that they are always summed in order.
Patches patches_of(const Weights& weights, int channels) {
  const Size size = weights.size();
  const int pieces = detail::divide_up(size.width, tile.width / 2 / channels + 1);
  const Size most{detail::divide_up(size.width, pieces),
                  pieces == 1 ? tile.height - tile_result_rows + 1 : 1};
  Patches made{{}, {}, (most.width - 1) * channels};
  for (int top = 0; top < size.height; top += most.height) {
    const int rows = std::min(most.height, size.height - top);
    for (int left = 0; left < size.width; left += most.width) {
      const std::size_t before = made.neighbours.size();
      for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < std::min(most.width, size.width - left); ++x) {
          const float weight = weights(left + x, top + y);
          if (weight != 0)
            made.neighbours.push_back({x * channels * (tile.height + 1) + y, weight});
        }
      }
      if (made.neighbours.size() == before) continue;
      made.patches.push_back({(left - size.width / 2) * channels, top - size.height / 2, rows,
                              static_cast<int>(made.neighbours.size())});
    }
  }
  return made;
}

/// With no `flip` it sums.
Pass over_neighbours(const Device& device, const ArrayShape& shape, const Weights& weights,
                     std::optional<std::uint32_t> flip, float offset, const Border& border) {
  const Patches cut = patches_of(weights, shape.pixel.channels);
  const Kernel kernel = kernel_for(device, "filters/neighbours.cl", "combine_neighbours",
                                   {{"ELEMENT_BYTES", bytes_in(shape.pixel.element)},
                                    {"LEAST", flip.has_value()},
                                    {"TILE_WIDTH", tile.width},
                                    {"TILE_ROWS", tile.height},
                                    {"ITEM_ROWS", tuning::neighbour_item_rows}})
                            .with_cost(500 + 1000.0 * static_cast<double>(cut.patches.size()) +
                                       8.0 * tuning::neighbour_item_rows *
                                           static_cast<double>(cut.neighbours.size()));
  const int tile_results = tile.width - cut.halo;
  const Grid grid{detail::divide_up(row_length(shape), tile_results),
                  detail::divide_up(shape.size.height, tile_result_rows), shape.depth};
  return [=, source = Source(shape, border), patches = constants(device, cut.patches),
          count = static_cast<int>(cut.patches.size()),
          neighbours = constants(device, cut.neighbours)](Queue& queue, const DeviceArray& input,
                                                          const DeviceArray& output) {
    queue.launch(kernel, grid, as_bytes(input), source, patches, count, neighbours, tile_results,
                 flip.value_or(0), offset, as_bytes(output));
  };
}

}  // namespace

Pass weighted_sum(const Device& device, const ArrayShape& shape, const Weights& weights,
                  float offset, const Border& border) {
  return over_neighbours(device, shape, weights, std::nullopt, offset, border);
}

Pass extreme_neighbour(const Device& device, const ArrayShape& shape, const Weights& weights,
                       Extreme extreme, const Border& border) {
  return over_neighbours(device, shape, weights, key_flip(shape.pixel.element, extreme), 0, border);
}

}  // namespace bifovea::filters
