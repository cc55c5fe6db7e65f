#include "measuring/tally.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "measuring/ranks.hpp"

namespace bifovea::measuring {
namespace {

/// Of the fixed point that the kernels summed in.
double unit_of(const Tally& tally, ElementType element) {
  if (!holds_floats(element)) return 1;
  const int exponent = std::max(-tally.lowest_rank(), tally.highest_rank()) >> 23;
  return std::ldexp(1.0, std::max(exponent, 1) - 156);
}

}  // namespace

void add_intensity_columns(ResultTable& table, std::span<const Tally> tallies,
                           ElementType element) {
  constexpr std::array names{"min", "max", "mean", "std", "sum"};
  std::array<std::vector<double>, names.size()> columns;
  for (const Tally& tally : tallies) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    std::array row{none, none, none, none, 0.0};
    if (const auto count = static_cast<double>(joined(tally.count)); count > 0) {
      const double lowest = value_of_rank(tally.lowest_rank(), element);
      const double unit = unit_of(tally, element);
      const auto origin = std::llround(lowest / unit);
      const auto heights = static_cast<std::int64_t>(joined(tally.sum));
      const double sum = static_cast<double>(heights + origin * tally.count[0]) * unit;
      const double squares = static_cast<double>(joined(tally.high_squares)) * 0x1p32 +
                             static_cast<double>(joined(tally.low_squares));
      const double mean_height = static_cast<double>(heights) / count;
      const double variance = std::max(squares / count - mean_height * mean_height, 0.0);
      row = {lowest, value_of_rank(tally.highest_rank(), element), sum / count,
             std::sqrt(variance) * unit, sum};
    }
    for (std::size_t i = 0; i < row.size(); ++i) columns[i].push_back(row[i]);
  }
  for (std::size_t i = 0; i < names.size(); ++i) table.columns[names[i]] = std::move(columns[i]);
}

Tallier::Tallier(const Device& device)
    : program_(Program::built_in(device, "measuring/statistics.cl")),
      clear_(program_.kernel("clear_words")),
      extremes_(program_.kernel("find_extremes")),
      sums_(program_.kernel("sum_heights")) {}

void Tallier::clear(Queue& queue, const detail::Region& region) const {
  const Buffer<std::uint32_t> words(region);
  const auto count = static_cast<int>(words.size());
  queue.launch(clear_, Grid{detail::divide_up(count, clear_.group_size())}, words, count);
}

void Tallier::find_extremes(Queue& queue, const DeviceArray& images,
                            const Buffer<Tally>& tallies) const {
  const ArrayShape shape = images.shape();
  clear(queue, tallies);
  queue.launch(extremes_, patch_grid(Layout(shape), shape.depth), bytes_of(images), Layout(shape),
               tallies);
}

void Tallier::add_sums(Queue& queue, const DeviceArray& images,
                       const Buffer<Tally>& tallies) const {
  const ArrayShape shape = images.shape();
  queue.launch(sums_, patch_grid(Layout(shape), shape.depth), bytes_of(images), Layout(shape),
               tallies);
}

}  // namespace bifovea::measuring
