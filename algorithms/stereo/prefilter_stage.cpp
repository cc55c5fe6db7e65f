#include "stereo/prefilter_stage.hpp"

#include "core/variants/shapes.hpp"

namespace bifovea::stereo {

using detail::divide_up;
using tuning::prefilter_shape;

namespace {

double cost_of_an_item(const BlockMatchParameters& parameters) {
  const int window = parameters.prefilter == Prefilter::normalized ? parameters.prefilter_size : 0;
  return 1000 + 10.0 * (window + 8) * (window + 8);
}

}  // namespace

PrefilterStage::PrefilterStage(const Device& device, const PlaneLayout& layout,
                               const BlockMatchParameters& parameters)
    : kernel_(Program::built_in(device, "stereo/prefilter.cl",
                                {{"GROUP_SIZE", prefilter_shape.group_size},
                                 {"ROWS", prefilter_shape.rows},
                                 {"NORMALIZED", parameters.prefilter == Prefilter::normalized}})
                  .kernel("prefilter_pair")
                  .with_cost(cost_of_an_item(parameters))),
      grid_{divide_up(layout.left_words, prefilter_shape.group_size) +
                divide_up(layout.right_words, prefilter_shape.group_size),
            divide_up(layout.size.height + 1, prefilter_shape.rows)},
      filter_{layout.left_words, layout.right_words,       layout.left_x,
              layout.right_x,    parameters.prefilter_cap, parameters.prefilter_size},
      matched_(layout.matched),
      invalid_(parameters.invalid()) {}

void PrefilterStage::run(Queue& queue, const Image<std::uint8_t>& left,
                         const Image<std::uint8_t>& right, const Buffer<std::uint32_t>& planes,
                         const Image<std::int16_t>& disparity) const {
  queue.launch(kernel_, grid_, left, right, left.size(), filter_, planes, disparity, matched_,
               invalid_);
}

}  // namespace bifovea::stereo
