#include <bifovea/bench/catalogue.hpp>
#include <bifovea/internal/samples.hpp>
#include <bifovea/reference/volumes.hpp>

#include "arrays_job.hpp"

namespace bifovea::bench {
namespace {

constexpr Size scan_size{181, 217};
constexpr int scan_depth = 181;
constexpr int few_slices = 11;
constexpr const char* scan_file = "volume/colin27/t1.nii.gz";
constexpr const char* brain_file = "volume/colin27/brain.nii.gz";

/// It is 0 beyond its edges.
struct Voxels {
  int operator()(int x, int y, int z) const {
    const auto [pixel, size, depth] = values.shape();
    const bool is_within =
        std::min({x, y, z}) >= 0 && x < size.width && y < size.height && z < depth;
    return is_within ? static_cast<int>(
                           values.bytes()[(std::size_t{1} * z * size.height + y) * size.width + x])
                     : 0;
  }

  template <class Element, class Value>
  [[nodiscard]] HostArray each(const Value& value) const {
    return volume_of<Element>(values.shape().size, values.shape().depth, value);
  }

  HostArray values;
};

Voxels read_scan(const DataFiles& data, const char* file) {
  constexpr std::size_t nifti_header = 352;
  const std::string bytes = data.read_unpacked(data.folder / file);
  HostArray values({{}, scan_size, scan_depth});
  if (bytes.size() != nifti_header + values.bytes().size())
    throw FileError(
        detail::concat((data.folder / file).string(), " is not a NIfTI file of ", values.shape()));
  std::memcpy(values.data(), &bytes[nifti_header], values.bytes().size());
  return {values};
}

Voxels rendered_organ(Size size, int depth) {
  const auto square = [](int place, int length) {
    return 1000 * (2 * place - length) * (2 * place - length) / (length * length);
  };
  return {volume_of<std::uint8_t>(size, depth, [&](int x, int y, int z) {
    return square(x, size.width) + square(y, size.height) + square(z, depth) < 550;
  })};
}

Voxels rendered_scan(const Voxels& organ) {
  return {organ.each<std::uint8_t>([&](int x, int y, int z) {
    return (organ(x, y, z) != 0 ? 90 : 50) + samples::smooth_noise(x + z, y + 2 * z, 9, 0) / 8 +
           samples::lattice_value(x, y, z) / 32;
  })};
}

/// Erodes or dilates by steps to the six neighbours.
Voxels morphed(Voxels mask, int steps, bool grows) {
  for (int step = 0; step < steps; ++step) {
    mask.values = mask.each<std::uint8_t>([&](int x, int y, int z) {
      const auto [least, most] =
          std::minmax({mask(x, y, z), mask(x - 1, y, z), mask(x + 1, y, z), mask(x, y - 1, z),
                       mask(x, y + 1, z), mask(x, y, z - 1), mask(x, y, z + 1)});
      return grows ? most : least;
    });
  }
  return mask;
}

Job volume_cut_job(const Voxels& scan, int likeness, HostArrays planes) {
  for (int axis = 0; axis < 3; ++axis) {
    planes.push_back(scan.each<std::int32_t>([&](int x, int y, int z) {
      const int step =
          scan(x, y, z) - scan(x + (axis == 0 ? 1 : 0), y + (axis == 1 ? 1 : 0), z + axis / 2);
      return 1 + likeness / (64 + step * step);
    }));
  }
  const ArrayShape shape = scan.values.shape();
  return arrays_job(
      std::move(planes), shape,
      [=](const Device& device) {
        return solving_with(VolumeCut(device, shape.size, shape.depth),
                            [](VolumeCut& solver, Queue& queue, const std::vector<DeviceArray>& in,
                               const DeviceArray& labels) {
                              solver.solve(queue, {in[0], in[1], in[2], in[3], in[4]}, labels);
                            });
      },
      [](const HostArrays& in) {
        return reference::cut_volume({in[0], in[1], in[2], in[2], in[3], in[3], in[4], in[4]})
            .second;
      });
}

Job dense_job(const Voxels& scan) {
  const auto distances = [&](int level) {
    return scan.each<std::int32_t>(
        [&](int x, int y, int z) { return std::abs(scan(x, y, z) - level); });
  };
  return volume_cut_job(scan, 1280, {distances(84), distances(112)});
}

Job seeded_job(const Voxels& scan, const Voxels& organ) {
  const auto seeds = [&](bool outside) {
    const Voxels bound = morphed(organ, 8, outside);
    return scan.each<std::int32_t>(
        [&](int x, int y, int z) { return (bound(x, y, z) == 0) == outside ? 10000 : 0; });
  };
  return volume_cut_job(scan, 6400, {seeds(false), seeds(true)});
}

Job scan_job(const DataFolder& data, bool seeds_only) {
  const Voxels organ =
      data && seeds_only ? read_scan(*data, brain_file) : rendered_organ(scan_size, scan_depth);
  const Voxels scan = data ? read_scan(*data, scan_file) : rendered_scan(organ);
  Job job = seeds_only ? seeded_job(scan, organ) : dense_job(scan);
  job.reference = {};  // It would take gigabytes and many minutes.
  return job;
}

/// A quarter of the voxels are set at random.
Job volume_label_job(Size size, int depth) {
  constexpr VolumeLabelParameters parameters{6};
  return arrays_job(
      {volume_of<std::uint8_t>(
          size, depth, [](int x, int y, int z) { return samples::lattice_value(x, y, z) < 64; })},
      {{ElementType::i32}, size, depth},
      [=](const Device& device) {
        return solving_with(
            VolumeLabeler(device, size, depth, parameters),
            [](VolumeLabeler& labeler, Queue& queue, const std::vector<DeviceArray>& in,
               const DeviceArray& labels) { labeler.run(queue, in[0], labels); });
      },
      [=](const HostArrays& in) { return reference::label_volume(in[0], parameters).labels; });
}

Workload with_slices(Workload workload, int depth, int voxel_bytes) {
  workload.work *= depth;
  workload.frame_bytes = workload.size.area() * depth * voxel_bytes;
  return workload;
}

}  // namespace

std::vector<Algorithm> volume_algorithms() {
  constexpr int cut_bytes = 21;
  constexpr int label_bytes = 5;
  const auto small_cut = rendered(
      [](Size size) { return dense_job(rendered_scan(rendered_organ(size, few_slices))); });
  const auto small_label = rendered([](Size size) { return volume_label_job(size, few_slices); });
  return {{"volume-cut",
           0,
           small_size,
           [=](Size size) { return with_slices(small_cut(size), few_slices, cut_bytes); },
           {with_slices({"volume-dense",
                         scan_size,
                         {scan_file},
                         [](const DataFolder& data) { return scan_job(data, false); }},
                        scan_depth, cut_bytes),
            with_slices({"volume-seeds",
                         scan_size,
                         {scan_file, brain_file},
                         [](const DataFolder& data) { return scan_job(data, true); }},
                        scan_depth, cut_bytes)}},
          {"volume-parts",
           0,
           small_size,
           [=](Size size) { return with_slices(small_label(size), few_slices, label_bytes); },
           {with_slices({"volume-label",
                         {256, 256},
                         {},
                         [](const DataFolder&) {
                           return volume_label_job({256, 256}, 256);
                         }},
                        256, label_bytes)}}};
}

}  // namespace bifovea::bench
