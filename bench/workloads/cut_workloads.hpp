#pragma once

#include <bifovea/bench/workload.hpp>
#include <bifovea/graphcut.hpp>

namespace bifovea::bench {

/// flower, person and sponge, or else three rendered grids of their sizes.
std::vector<GridEnergy> load_grids(const DataFolder& data, bool seeds_only);

Mrf upload_energy(Queue& queue, const GridEnergy& energy);

}  // namespace bifovea::bench
