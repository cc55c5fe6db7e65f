#include <bifovea/graphcut.hpp>

#include "core/pixel_grid.hpp"
#include "core/variants/shapes.hpp"

namespace bifovea {
namespace {

/// Within these bounds a denormal, flushed or not, rounds to 0.
float checked_scale(float scale) {
  if (scale >= 1e-12F && scale <= 1e12F) return scale;
  throw ParameterError(detail::concat("the scale must be from 1e-12 to 1e12, not ", scale));
}

}  // namespace

Quantiser::Quantiser(const Device& device, float scale)
    : scale_(checked_scale(scale)),
      kernel_(Program::built_in(device, "graphcut/quantise.cl",
                                {{"GROUP_SIZE", tuning::plain_group_size}})
                  .kernel("quantise")) {}

void Quantiser::run(Queue& queue, const Image<float>& values,
                    const Image<std::int32_t>& whole) const {
  detail::require_size("the image of integers", whole.size(), values.size());
  queue.launch(kernel_, pixel_grid(kernel_, values.size()), values, values.size(), scale_, whole);
}

}  // namespace bifovea
