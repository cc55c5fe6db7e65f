// The text format of CUDA Cuts and NPP's sample, which docs/graphcut.md describes.
#pragma once

#include <filesystem>

#include <bifovea/graphcut.hpp>

namespace bifovea {

/// A 4-connected MRF that owns its planes.
struct GridEnergy {
  HostImage<std::int32_t> cost0, cost1, right, down;

  [[nodiscard]] Size size() const { return cost0.size(); }
  [[nodiscard]] HostMrf mrf() const { return {cost0, cost1, right, down}; }
};

/// Plain or gzipped. Every failure is a FileError.
GridEnergy read_grid_energy(const std::filesystem::path& path);

}  // namespace bifovea
