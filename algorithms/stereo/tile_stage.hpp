#pragma once

#include <bifovea/stereo.hpp>

#include "core/variants/shapes.hpp"

namespace bifovea::stereo {

/// The one launch of tile matching.
class TileStage {
 public:
  TileStage(const Device& device, Size tile, int disparities, const tuning::TileShape& shape);

  void run(Queue& queue, const Image<std::uint8_t>& left, const Image<std::uint8_t>& right,
           const Image<std::uint16_t>& disparity) const;

 private:
  Kernel kernel_;
  int tiles_per_group_;
  int disparities_;
};

}  // namespace bifovea::stereo
