// The extremes and sums of elements, as kernels_cl/measuring/tally.h gathers them.
#pragma once

#include <array>

#include <bifovea/operation.hpp>

namespace bifovea::measuring {

using WideWord = std::array<std::uint32_t, 2>;

inline std::uint64_t joined(WideWord halves) {
  return std::uint64_t{halves[1]} << 32 | halves[0];
}

struct Tally {
  [[nodiscard]] int highest_rank() const { return static_cast<int>(highest ^ 0x80000000U); }
  [[nodiscard]] int lowest_rank() const { return static_cast<int>(~lowest ^ 0x80000000U); }

  std::uint32_t highest, lowest;
  WideWord count, sum, low_squares, high_squares;
  std::uint32_t first_highest, first_lowest;
};

/// The columns min, max, mean, std and sum.
void add_intensity_columns(ResultTable& table, std::span<const Tally> tallies, ElementType element);

/// The kernels of statistics.cl. `tallies` has one for each channel of each image.
class Tallier {
 public:
  explicit Tallier(const Device& device);

  template <class T>
  void clear(Queue& queue, const Buffer<T>& buffer) const {
    clear(queue, buffer.region());
  }
  void find_extremes(Queue& queue, const DeviceArray& images, const Buffer<Tally>& tallies) const;
  /// After that.
  void add_sums(Queue& queue, const DeviceArray& images, const Buffer<Tally>& tallies) const;

 private:
  void clear(Queue& queue, const detail::Region& region) const;

  Program program_;
  Kernel clear_, extremes_, sums_;
};

}  // namespace bifovea::measuring
