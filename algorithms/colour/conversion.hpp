// The kernel of every colour conversion.
#pragma once

#include <optional>

#include <bifovea/queue.hpp>

#include "colour/formats.hpp"

namespace bifovea::colour {

/// As kernels_cl/colour/sources.h takes it.
struct Decoding {
  int black = 0, luma_gain = 0, red_from_v = 0, green_from_u = 0, green_from_v = 0, blue_from_u = 0;
  int red_x = 0, red_y = 0;
};

/// `source` is the name of any format, and `standard` one of convert_colour's.
Decoding decoding_of(const std::string& source, const std::string& standard, bool full_range);

Kernel conversion_kernel(const Device& device, ElementType element, Format source, Format target);

/// `table` holds that of table_for(), unless that is empty.
void launch_conversion(Queue& queue, const Kernel& kernel, const DeviceArray& image,
                       const DeviceArray& result, const Decoding& decoding = {},
                       const std::optional<Buffer<std::uint32_t>>& table = {});

}  // namespace bifovea::colour
