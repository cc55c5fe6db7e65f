#include "bench/cut_workloads.hpp"

#include <array>
#include <cmath>
#include <limits>

#include <bifovea/cutout.hpp>
#include <bifovea/io.hpp>

#include "bench/cut_scene.hpp"
#include "host/io/picture_frames.hpp"

namespace bifovea::bench {
namespace {

struct GridSample {
  const char* name;
  Size size;

  [[nodiscard]] std::string file(bool seeds_only) const {
    return detail::concat("grids/", name, seeds_only ? "-seeds" : "", ".txt.gz");
  }
};

constexpr std::array<GridSample, 3> grid_samples{
    {{"flower", {600, 450}}, {"person", {600, 450}}, {"sponge", {640, 480}}}};

constexpr const char* flower_file = "cutout/flower.jpg";
constexpr Size flower_size{600, 450};
constexpr Rect flower_box{137, 63, 331, 339};

/// Each figure is the geometric mean over the grids.
Outcome time_grids(Queue& queue, int runs, const std::vector<GridEnergy>& grids) {
  Times mean{1, 1, 1, std::numeric_limits<int>::max()};
  std::string results;
  for (const GridEnergy& grid : grids) {
    const Mrf mrf = upload_energy(queue, grid);
    const Image<std::uint8_t> labels(queue.device(), grid.size());
    GraphCut solver(queue.device(), grid.size());
    Cut cut;
    const Times times = time_on(queue, runs, [&] { cut = solver.minimise(queue, mrf, labels); });
    for (double Times::*figure : {&Times::median_ms, &Times::min_ms, &Times::p90_ms}) {
      mean.*figure *= std::pow(times.*figure, 1.0 / static_cast<double>(grids.size()));
    }
    mean.runs = std::min(mean.runs, times.runs);
    results += detail::concat(cut.flow, ' ', image_checksum(queue.download(labels)), ' ');
  }
  return {mean, detail::checksum(results)};
}

Workload maxflow_workload(const char* name, bool seeds_only) {
  std::vector<std::string> files;
  files.reserve(grid_samples.size());
  for (const GridSample& sample : grid_samples) files.push_back(sample.file(seeds_only));
  return {name, files, [=](const DataFolder& data) -> Job {
            return [grids = load_grids(data, seeds_only)](Queue& queue, int runs) {
              return time_grids(queue, runs, grids);
            };
          }};
}

Job cutout_job(const DataFolder& data) {
  CutScene scene = render_cut_scene(flower_size, 0);
  if (data) {
    const Picture picture = read_picture(*data / flower_file);
    if (picture.size != flower_size) {
      throw FileError(detail::concat((*data / flower_file).string(), " is ", picture.size,
                                     ", but the workload is defined on ", flower_size));
    }
    scene.photo = io::to_rgb(picture, picture.bits);
    scene.box = flower_box;
  }
  return [scene](Queue& queue, int runs) -> Outcome {
    const Image<Rgb> photo(queue.device(), flower_size);
    const Image<std::uint8_t> mask(queue.device(), flower_size);
    queue.upload(scene.photo, photo);
    Cutout cutout(queue.device(), flower_size);
    return {time_on(queue, runs, [&] { cutout.run(queue, photo, {scene.box}, mask); }),
            image_checksum(queue.download(mask))};
  };
}

}  // namespace

std::vector<GridEnergy> load_grids(const DataFolder& data, bool seeds_only) {
  std::vector<GridEnergy> grids;
  for (const GridSample& sample : grid_samples) {
    const int seed = static_cast<int>(grids.size());
    grids.push_back(data ? read_grid_energy(*data / sample.file(seeds_only))
                         : scene_energy(render_cut_scene(sample.size, seed), !seeds_only));
  }
  return grids;
}

Mrf upload_energy(Queue& queue, const GridEnergy& energy) {
  const auto upload = [&](const HostImage<std::int32_t>& plane) {
    Image<std::int32_t> image(queue.device(), plane.size());
    queue.upload(plane, image);
    return image;
  };
  return {upload(energy.cost0), upload(energy.cost1), upload(energy.right), upload(energy.down)};
}

std::vector<Workload> cut_workloads() {
  return {maxflow_workload("maxflow-colour", false),
          maxflow_workload("maxflow-seeds", true),
          {"cutout-flower", {flower_file}, cutout_job}};
}

}  // namespace bifovea::bench
