// Stereo matching as plainly as it can be written: the rules of docs/reference/stereo-rules.md, one
// by one.
#pragma once

#include <bifovea/stereo.hpp>

namespace bifovea::reference {

using Grey = HostImage<std::uint8_t>;
using Disparities = HostImage<std::int16_t>;
using Costs = HostImage<std::uint32_t>;

Grey prefilter(const Grey& image, const BlockMatchParameters& parameters);

struct Matches {
  Disparities disparities;
  Costs costs;
};

/// Every pixel whose search stays in the image, before any check or cropping.
Matches match(const Grey& filtered_left, const Grey& filtered_right,
              const BlockMatchParameters& parameters);

void check_left_right(Matches& matches, const BlockMatchParameters& parameters);

void crop_to_valid(Disparities& disparities, const BlockMatchParameters& parameters);

void remove_speckles(Disparities& disparities, int largest, int range, std::int16_t invalid);

/// All of the above, in order.
Disparities block_match(const Grey& left, const Grey& right,
                        const BlockMatchParameters& parameters);

HostImage<std::uint16_t> tile_match(const Grey& left, const Grey& right, Size tile,
                                    int disparities);

}  // namespace bifovea::reference
