#pragma once

#include <bifovea/stereo.hpp>

#include <bifovea/bench/stereo_scene.hpp>
#include "tests/support/checks.hpp"

namespace bifovea::test {

using bench::StereoPair;

/// Noise, at one disparity everywhere.
StereoPair shifted_noise(Size size, int disparity);

/// Patches at random disparities of the search, some flat, striped or noisy, so that ties occur
/// and every filter has pixels to keep and to drop.
StereoPair patchwork(Size size, int min_disparity, int disparities, unsigned seed);

/// Runs the matcher between guarded images.
HostImage<std::int16_t> block_match(Queue& queue, const StereoPair& pair,
                                    const BlockMatchParameters& parameters);
HostImage<std::uint16_t> tile_match(Queue& queue, const StereoPair& pair,
                                    const TileMatchParameters& parameters);

/// Compares every device with the reference, and returns the reference's result.
HostImage<std::int16_t> check_block_match(const StereoPair& pair,
                                          const BlockMatchParameters& parameters);
HostImage<std::uint16_t> check_tile_match(const StereoPair& pair,
                                          const TileMatchParameters& parameters);

int count_valid(const HostImage<std::int16_t>& disparities, const BlockMatchParameters& parameters);

std::string describe(Size size, const BlockMatchParameters& parameters);

}  // namespace bifovea::test
