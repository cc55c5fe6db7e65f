#include "measuring/counter.hpp"

#include <algorithm>

#include "core/constants.hpp"
#include "core/variants/sharing.hpp"
#include "measuring/ranks.hpp"

namespace bifovea::measuring {
namespace {

constexpr int most_part_pixels = 32768;
/// For each item, which may search the edges for each of its pixels.
constexpr int cost_of_a_part = 200 * most_part_pixels / 256;

/// Enough groups to fill a large card, if each then counts far more pixels than it has bins.
int part_rows_for(const ArrayShape& shape, Size tile) {
  const std::size_t elements =
      shape.size.area() * shape.pixel.channels * shape.depth * tuning::Sharing::images();
  const auto pixels =
      static_cast<int>(std::clamp<std::size_t>(elements / 1024, 4096, most_part_pixels));
  const int parts = detail::divide_up(tile.height, detail::divide_up(pixels, tile.width));
  return detail::divide_up(tile.height, parts);
}

Buffer<std::uint32_t> table_for(const Device& device, const Bins& bins, std::vector<int> edges,
                                std::size_t histograms) {
  if (bins.rule == Bins::by_edges)
    return Buffer<std::uint32_t>(constants(device, std::move(edges)).region());
  return {device, bins.rule == Bins::by_range ? histograms * sizeof(Tally) / 4 : 1};
}

std::size_t counts_in(Grid parts, const Bins& bins) {
  constexpr std::size_t most = std::size_t{1} << 29;
  const std::size_t histograms = std::size_t(parts.x) * parts.z;
  if (histograms * bins.count <= most) return histograms * bins.count;
  throw ParameterError(detail::concat(histograms, " histograms of ", bins.count,
                                      " bins would take over 2 GiB; use fewer tiles or images"));
}

}  // namespace

Bins Bins::finest_for(ElementType element) {
  switch (element) {
    case ElementType::u8:
    case ElementType::boolean:
      return {256, by_value};
    case ElementType::u16:
      return {65536, by_value};
    case ElementType::i16:
      return {65536, by_value, -32768};
    default:
      return {65536, by_range};
  }
}

Counter::Counter(const Device& device, const ArrayShape& shape, Bins bins, Tiles tiles,
                 std::vector<int> edges)
    : tallier_(device),
      program_(Program::built_in(device, "measuring/counting.cl")),
      bytes_(program_.kernel("count_bytes").with_cost(cost_of_a_part)),
      ranks_(program_.kernel("count_ranks").with_cost(cost_of_a_part)),
      lay_out_(program_.kernel("lay_out_counts")),
      bins_(bins),
      tiling_{tiles, part_rows_for(shape, tiles.size)},
      parts_{static_cast<int>(tiles.count.area()) * shape.pixel.channels,
             detail::divide_up(tiles.size.height, tiling_.part_rows), shape.depth},
      histograms_(device, counts_in(parts_, bins)),
      table_(table_for(device, bins, std::move(edges), histograms_.size() / bins.count)) {}

void Counter::run(Queue& queue, const DeviceArray& images) const {
  const Layout layout(images.shape());
  if (bins_.rule == Bins::by_range)
    tallier_.find_extremes(queue, images, Buffer<Tally>(table_.region()));
  tallier_.clear(queue, histograms_);
  if (bins_.rule == Bins::by_value && bytes_in(images.pixel().element) == 1) {
    queue.launch(bytes_, parts_, images, layout, tiling_, histograms_);
  } else {
    queue.launch(ranks_, parts_, bytes_of(images), layout, tiling_, bins_, table_, histograms_);
  }
}

void Counter::lay_out(Queue& queue, const DeviceArray& result) const {
  const int channels = parts_.x;
  const Grid grid{detail::divide_up(bins_.count * channels, lay_out_.group_size()), 1, parts_.z};
  queue.launch(lay_out_, grid, histograms_, bins_.count, channels, result.shape().size.width,
               result);
}

}  // namespace bifovea::measuring
