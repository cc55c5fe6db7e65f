#pragma once

#include <filesystem>
#include <functional>

#include <bifovea/graphcut.hpp>
#include <bifovea/internal/viola_jones.hpp>

namespace bifovea::bench {

/// A folder of real inputs, and the caller's means of reading them. Each throws a FileError.
struct DataFiles {
  using Path = std::filesystem::path;

  Path folder;
  std::function<HostImage<std::uint8_t>(const Path&)> read_grey;
  std::function<HostImage<Rgb>(const Path&)> read_colour;
  /// The first `count` frames of a video or a folder, or fewer if it has no more.
  std::function<std::vector<HostImage<Rgb>>(const Path&, int count)> read_frames;
  std::function<GridEnergy(const Path&)> read_grid;
  std::function<faces::ViolaJones(const Path&)> read_cascade;
  /// All of a file, unpacked if it is gzipped.
  std::function<std::string(const Path&)> read_unpacked;

  /// What `read` makes of the file, which must have the size on which its workload is defined.
  template <class Read>
  auto picture(const Read& read, const Path& file, Size size) const {
    auto image = read(folder / file);
    if (image.size() == size) return image;
    throw FileError(detail::concat((folder / file).string(), " is ", image.size(),
                                   ", but the workload is defined on ", size));
  }
};

}  // namespace bifovea::bench
