#pragma once

#include <optional>

#include "measuring/tally.hpp"

namespace bifovea::measuring {

/// How counting.cl sorts elements into bins.
struct Bins {
  enum Rule : int { by_value, by_edges, by_range };

  /// A bin for each value of an integer of 8 or 16 bits. For other types, 65536 that span the range
  /// of each channel.
  static Bins finest_for(ElementType element);

  int count;
  Rule rule;
  int first = 0;  ///< By value, that of bin 0. By edges, how many bins have one.
  float low = 0, per_unit = 0;
};

/// Equal tiles that cover an image, and may reach beyond it.
struct Tiles {
  Size size;
  Size count = {1, 1};
};

/// Makes a histogram of each channel of each tile of each image.
class Counter {
 public:
  /// For bins by edges, `edges` has the least rank of each, and then the greatest of the last.
  Counter(const Device& device, const ArrayShape& shape, Bins bins, Tiles tiles,
          std::vector<int> edges = {});

  void run(Queue& queue, const DeviceArray& images) const;
  /// After that, as the operation `histogram` gives them.
  void lay_out(Queue& queue, const DeviceArray& result) const;

  [[nodiscard]] const Bins& bins() const { return bins_; }
  [[nodiscard]] const Buffer<std::uint32_t>& histograms() const { return histograms_; }
  /// A group for each histogram.
  [[nodiscard]] Grid grid() const { return {parts_.x, 1, parts_.z}; }
  /// The edges, or for bins by range a Tally for each histogram.
  [[nodiscard]] const Buffer<std::uint32_t>& table() const { return table_; }

 private:
  struct Tiling {
    Tiles tiles;
    int part_rows;
  };

  Tallier tallier_;
  Program program_;
  Kernel bytes_, ranks_, lay_out_;
  Bins bins_;
  Tiling tiling_;
  Grid parts_;
  Buffer<std::uint32_t> histograms_, table_;
};

}  // namespace bifovea::measuring
