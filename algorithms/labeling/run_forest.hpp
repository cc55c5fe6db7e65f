#pragma once

#include "imaging/bit_mask.hpp"

namespace bifovea::labeling {

/// Joins the runs of a bit mask into components; kernels_cl/labeling/runs.h has the layout.
class RunForest {
 public:
  enum class Joins { four_neighbours, eight_neighbours, background };

  RunForest(const Device& device, Size size, Joins joins, bool with_areas = false);

  void join(Queue& queue, const imaging::BitMask& mask) const;
  /// Packs `image` into `mask` on the way.
  void join(Queue& queue, const Image<std::uint8_t>& image, const imaging::BitMask& mask) const;
  /// The root of each component that holds a seed is then the kernels' OUTSIDE.
  void join_seeded(Queue& queue, const imaging::BitMask& mask, const imaging::BitMask& seeds) const;
  /// For a forest of the background.
  void fill_holes(Queue& queue, const imaging::BitMask& mask) const;

  [[nodiscard]] Grid tiles() const { return tiles_; }
  [[nodiscard]] const Buffer<std::uint32_t>& parents() const { return parents_; }
  [[nodiscard]] const Buffer<std::uint32_t>& pieces() const { return pieces_; }
  /// If it was built with them: laid out as the parents, and 0 for each piece after a join.
  [[nodiscard]] const Buffer<std::uint32_t>& areas() const { return areas_; }

 private:
  void join_within_tiles(Queue& queue, const Image<std::uint8_t>& image, bool packs,
                         const imaging::BitMask& mask) const;
  void join_across_tiles(Queue& queue, const imaging::BitMask& mask) const;

  Program program_;
  Kernel within_tiles_;
  Kernel seeded_;
  Kernel across_tiles_;
  Kernel fill_holes_;
  Grid tiles_;
  Buffer<std::uint32_t> pieces_;
  Buffer<std::uint32_t> parents_;
  bool has_areas_;
  Buffer<std::uint32_t> areas_;
  Image<std::uint8_t> no_image_;
};

}  // namespace bifovea::labeling
