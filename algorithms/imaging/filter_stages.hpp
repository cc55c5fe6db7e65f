#pragma once

#include <bifovea/morphology.hpp>

namespace bifovea::imaging {

/// The launches behind a Filter, which has checked the images.
class FilterStages {
 public:
  FilterStages() = default;
  FilterStages(const FilterStages&) = delete;
  FilterStages& operator=(const FilterStages&) = delete;
  virtual ~FilterStages() = default;

  virtual void run(Queue& queue, const Image<std::uint8_t>& input,
                   const Image<std::uint8_t>& output) const = 0;
};

}  // namespace bifovea::imaging
