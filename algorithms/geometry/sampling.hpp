// The two kernels that sample an image at any position; see kernels_cl/geometry/sampling.h.
#pragma once

#include <string>

#include <bifovea/program.hpp>

#include "core/variants/geometry_shapes.hpp"

namespace bifovea::geometry {

/// `name` is "warp" or "remap". `taps` is 1 for the nearest pixel, 2 for linear and 4 for cubic.
inline Kernel sampling_kernel(const Device& device, const std::string& name, PixelType pixel,
                              int taps, int fraction_bits) {
  return Program::built_in(device, "geometry/" + name + ".cl",
                           {{"GROUP_SIZE", tuning::warp_group_size},
                            {"PATCH_WIDTH", tuning::warp_patch_width},
                            {"WIDEST_TILE", tuning::widest_warp_tile(device, pixel)},
                            {"CHANNELS", pixel.channels},
                            {"TAPS", taps},
                            {"FRACTION_BITS", taps == 1 ? 0 : fraction_bits}},
                           {{"ELEMENT", macro_for(pixel.element)}})
      .kernel(name)
      .with_cost((100.0 + 20 * taps * taps * pixel.channels) *
                 tuning::widest_warp_tile(device, pixel) / tuning::warp_patch_width);
}

struct SampledTiles {
  SampledTiles(const Device& device, const ArrayShape& result)
      : width(tuning::warp_tile_width(device, result)),
        grid{detail::divide_up(result.size.width, width),
             detail::divide_up(result.size.height,
                               tuning::warp_group_size / tuning::warp_patch_width),
             result.depth} {}

  int width;
  Grid grid;
};

}  // namespace bifovea::geometry
