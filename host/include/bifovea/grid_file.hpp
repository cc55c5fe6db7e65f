// The text format of CUDA Cuts and NPP's sample, which docs/reference/file-formats.md describes.
#pragma once

#include <filesystem>

#include <bifovea/graphcut.hpp>

namespace bifovea {

/// Plain or gzipped. Every failure is a FileError.
GridEnergy read_grid_energy(const std::filesystem::path& path);

}  // namespace bifovea
