#pragma once

#include <bifovea/labeling.hpp>

#include "cutout/level.hpp"

namespace bifovea::cutout {

/// Drops each part of the object that none of its marks touches.
class TouchedParts {
 public:
  TouchedParts(const Device& device, Size size);

  void keep(Queue& queue, const Level& level);

 private:
  Program program_;
  Kernel forget_, touch_, keep_;
  Labeler labeler_;
  Image<std::int32_t> parts_;
  Buffer<std::uint8_t> touched_;
};

}  // namespace bifovea::cutout
