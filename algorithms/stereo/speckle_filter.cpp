#include "stereo/speckle_filter.hpp"

#include "core/pixel_grid.hpp"

namespace bifovea::stereo {

SpeckleFilter::SpeckleFilter(const Device& device, Size size, int largest_speckle, int range,
                             std::int16_t invalid)
    : program_(Program::built_in(device, "stereo/speckle.cl", labeling::Components::defines())),
      patches_(device, size, program_),
      remove_(program_.kernel("remove_speckles")),
      rule_{invalid, range},
      largest_speckle_(largest_speckle) {}

void SpeckleFilter::run(Queue& queue, const Image<std::int16_t>& disparity) const {
  const Size size = disparity.size();
  patches_.run(queue, disparity, rule_);
  queue.launch(remove_, pixel_grid(remove_, size), disparity, size.width, rule_.invalid,
               largest_speckle_, patches_.parents(), patches_.areas());
}

}  // namespace bifovea::stereo
