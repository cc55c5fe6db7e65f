// Graph cuts and connected components in volumes, such as scans. A volume is a DeviceArray with a
// slice for each depth. docs/guide/volumes.md has the details.
//
//     VolumeCut solver(device, size, depth);
//     std::int64_t flow = solver.solve(queue, {source, sink, right, down, behind}, labels).flow;
#pragma once

#include <vector>

#include <bifovea/graphcut.hpp>

namespace bifovea {

inline constexpr std::size_t max_volume_voxels = std::size_t{1} << 28;

/// As a GridGraph, in int32. `behind` leads to the next slice.
struct VolumeGraph {
  DeviceArray source, sink;
  Edges<DeviceArray> right, down, behind;
};

/// As a GraphCut, on six neighbours. It takes 18 bytes for each voxel, and refuses at once a volume
/// that the device has no room for.
class VolumeCut {
 public:
  VolumeCut(const Device& device, Size size, int depth);
  VolumeCut(VolumeCut&& other) noexcept;
  VolumeCut& operator=(VolumeCut&& other) noexcept;
  ~VolumeCut();

  /// `labels` is uint8.
  Cut solve(Queue& queue, const VolumeGraph& graph, const DeviceArray& labels,
            const SolveOptions& options = {});
  void release_images() noexcept;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct VolumeLabelParameters {
  int connectivity = 26;  ///< 6 for faces, 18 for edges too, or 26 for corners too.
  int min_area = 1;       ///< In voxels. A smaller component gets no label and no entry.

  /// Throws a ParameterError that names the first parameter out of range.
  void validate() const;
};

struct VolumeComponent {
  int x = 0, y = 0, z = 0, width = 0, height = 0, depth = 0;
  std::int64_t area = 0;                            ///< Its voxels.
  double centre_x = 0, centre_y = 0, centre_z = 0;  ///< The mean of their coordinates.
  friend bool operator==(const VolumeComponent&, const VolumeComponent&) = default;
};

/// As a Labeler. Labels run from 1, in the order of each component's first voxel, slice by slice.
class VolumeLabeler {
 public:
  VolumeLabeler(const Device& device, Size size, int depth,
                const VolumeLabelParameters& parameters = {});
  VolumeLabeler(VolumeLabeler&& other) noexcept;
  VolumeLabeler& operator=(VolumeLabeler&& other) noexcept;
  ~VolumeLabeler();

  /// From uint8 or bool to int32. It waits for the number of components, and returns that with the
  /// labels and the statistics enqueued.
  int run(Queue& queue, const DeviceArray& mask, const DeviceArray& labels);
  /// Waits for the last run; entry i has label i + 1.
  std::vector<VolumeComponent> components(Queue& queue);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bifovea
