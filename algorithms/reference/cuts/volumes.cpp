#include <bifovea/reference/volumes.hpp>

#include <utility>

#include <bifovea/reference/max_flow.hpp>

namespace bifovea::reference {
namespace {

using Voxel = std::array<int, 3>;

/// Clears the voxels that it returns.
std::vector<Voxel> flood_volume(HostArray& open, Voxel start, int connectivity) {
  const auto [pixel, size, depth] = open.shape();
  const int most_axes = connectivity == 6 ? 1 : connectivity == 18 ? 2 : 3;
  std::vector<Voxel> voxels{start};
  open.view<std::uint8_t>(start[2])(start[0], start[1]) = 0;
  for (std::size_t next = 0; next < voxels.size(); ++next) {
    for (int i = 0; i < 27; ++i) {
      const Voxel step{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
      const int x = voxels[next][0] + step[0], y = voxels[next][1] + step[1],
                z = voxels[next][2] + step[2];
      if (3 - std::ranges::count(step, 0) > most_axes || std::min({x, y, z}) < 0 ||
          x >= size.width || y >= size.height || z >= depth)
        continue;
      if (std::exchange(open.view<std::uint8_t>(z)(x, y), 0) != 0) voxels.push_back({x, y, z});
    }
  }
  return voxels;
}

VolumeComponent measure_voxels(const std::vector<Voxel>& voxels) {
  Voxel least = voxels[0], greatest = voxels[0];
  std::array<double, 3> sums{};
  for (const Voxel& voxel : voxels) {
    for (int axis = 0; axis < 3; ++axis) {
      least[axis] = std::min(least[axis], voxel[axis]);
      greatest[axis] = std::max(greatest[axis], voxel[axis]);
      sums[axis] += voxel[axis];
    }
  }
  const auto extent = [&](int axis) { return greatest[axis] - least[axis] + 1; };
  const auto mean = [&](int axis) { return sums[axis] / static_cast<double>(voxels.size()); };
  return {least[0],  least[1],           least[2], extent(0), extent(1),
          extent(2), std::ssize(voxels), mean(0),  mean(1),   mean(2)};
}

}  // namespace

VolumeLabeling label_volume(const HostArray& mask, const VolumeLabelParameters& parameters) {
  const auto [pixel, size, depth] = mask.shape();
  VolumeLabeling found{HostArray(mask.shape().of(ElementType::i32)), {}};
  HostArray open = mask;
  for (int row = 0; row < size.height * depth; ++row) {
    for (int x = 0; x < size.width; ++x) {
      if (open.view<std::uint8_t>(row / size.height)(x, row % size.height) == 0) continue;
      const std::vector<Voxel> voxels =
          flood_volume(open, {x, row % size.height, row / size.height}, parameters.connectivity);
      if (std::ssize(voxels) < parameters.min_area) continue;
      found.components.push_back(measure_voxels(voxels));
      for (const Voxel& voxel : voxels)
        found.labels.view<std::int32_t>(voxel[2])(voxel[0], voxel[1]) =
            static_cast<int>(found.components.size());
    }
  }
  return found;
}

std::pair<std::int64_t, HostArray> cut_volume(const std::vector<HostArray>& planes) {
  const ArrayShape shape = planes[0].shape();
  Network network({shape.size.width, shape.size.height * shape.depth}, 6);
  network.slice_rows = shape.size.height;
  for (std::size_t i = 0; i < planes.size(); ++i)
    std::memcpy(network.planes[i].data(), planes[i].data(), planes[i].bytes().size());
  const MinimumCut cut = max_flow(network);
  HostArray labels(shape.of(ElementType::u8));
  std::ranges::copy(cut.labels.pixels(), labels.view<std::uint8_t>().row(0));
  return {cut.flow, labels};
}

}  // namespace bifovea::reference
