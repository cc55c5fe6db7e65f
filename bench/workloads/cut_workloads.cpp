#include "cut_workloads.hpp"

#include <array>
#include <cmath>
#include <deque>

#include <bifovea/bench/catalogue.hpp>
#include <bifovea/reference/cutout.hpp>
#include <bifovea/reference/max_flow.hpp>

#include <bifovea/bench/cut_scene.hpp>
#include "image_job.hpp"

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

using Grids = std::shared_ptr<const std::vector<GridEnergy>>;

std::string cut_text(std::int64_t flow, const HostImage<std::uint8_t>& labels) {
  return detail::concat(flow, ' ', image_checksum(labels), ' ');
}

/// One grid of a set.
class GridTrial final : public Trial {
 public:
  GridTrial(const Device& device, const GridEnergy& grid)
      : grid_(grid), solver_(device, grid.size()), host_labels_(grid.size()) {}

  void run_from_host(Queue& queue) override { solver_.minimise(queue, grid_.mrf(), host_labels_); }

  void upload(Queue& queue) override {
    images_ = std::make_unique<Images>(
        Images{upload_energy(queue, grid_), {queue.device(), grid_.size()}});
  }

  void run(Queue& queue) override {
    flow_ = solver_.minimise(queue, images_->mrf, images_->labels).flow;
    queue.finish();
  }

  std::string checksum(Queue& queue) override {
    return cut_text(flow_, queue.download(images_->labels));
  }

 private:
  struct Images {
    Mrf mrf;
    Image<std::uint8_t> labels;
  };

  const GridEnergy& grid_;
  GraphCut solver_;
  HostImage<std::uint8_t> host_labels_;
  std::unique_ptr<Images> images_;
  std::int64_t flow_ = 0;
};

/// Each time is the geometric mean over the grids. A start is that of the first.
class GridSetTrial final : public Trial {
 public:
  GridSetTrial(const Device& device, Grids grids) : grids_(std::move(grids)) {
    parts_.emplace_back(device, grids_->front());
  }

  void run_from_host(Queue& queue) override { parts_.front().run_from_host(queue); }

  void upload(Queue& queue) override {
    while (parts_.size() < grids_->size()) {
      parts_.emplace_back(queue.device(), (*grids_)[parts_.size()]);
    }
    for (Trial& part : parts_) part.upload(queue);
  }

  void run(Queue& queue) override {
    for (Trial& part : parts_) part.run(queue);
  }

  [[nodiscard]] int frames_per_run() const override { return static_cast<int>(grids_->size()); }

  Times time(Queue& queue, const Method& method) override {
    return mean_of(&Trial::time, queue, method);
  }

  Times time_with_transfers(Queue& queue, const Method& method) override {
    return mean_of(&Trial::time_with_transfers, queue, method);
  }

  std::string checksum(Queue& queue) override {
    std::string results;
    for (Trial& part : parts_) results += part.checksum(queue);
    return detail::checksum(results);
  }

 private:
  Times mean_of(Times (Trial::*timer)(Queue&, const Method&), Queue& queue, const Method& method) {
    Times mean{1, 1, 1, std::numeric_limits<int>::max()};
    for (Trial& part : parts_) {
      const Times times = (part.*timer)(queue, method);
      for (double Times::*figure : {&Times::median_ms, &Times::min_ms, &Times::p90_ms}) {
        mean.*figure *= std::pow(times.*figure, 1.0 / frames_per_run());
      }
      mean.runs = std::min(mean.runs, times.runs);
    }
    return mean;
  }

  Grids grids_;
  std::deque<GridTrial> parts_;
};

reference::Network network_of(const GridEnergy& grid) {
  using reference::Network;
  Network network(grid.size(), 4);
  network.planes[Network::right] = network.planes[Network::left] = grid.right;
  network.planes[Network::down] = network.planes[Network::up] = grid.down;
  for (std::size_t i = 0; i < grid.size().area(); ++i) {
    const std::int32_t pull = grid.cost0.pixels()[i] - grid.cost1.pixels()[i];
    network.planes[pull > 0 ? Network::source : Network::sink].data()[i] = std::abs(pull);
  }
  return network;
}

ReferenceRun run_reference(const std::vector<GridEnergy>& grids) {
  double mean = 1;
  std::string results;
  for (const GridEnergy& grid : grids) {
    const detail::Stopwatch watch;
    const auto [flow, labels] = reference::max_flow(network_of(grid));
    mean *= std::pow(watch.milliseconds(), 1.0 / static_cast<double>(grids.size()));
    results += cut_text(flow, labels);
  }
  return {mean, detail::checksum(results)};
}

Job maxflow_job(std::vector<GridEnergy> energies) {
  const Grids grids = std::make_shared<const std::vector<GridEnergy>>(std::move(energies));
  Job job{[=](const Device& device) { return std::make_unique<GridSetTrial>(device, grids); },
          [=] { return run_reference(*grids); }};
  for (const GridEnergy& grid : *grids) {
    for (const auto* plane : {&grid.cost0, &grid.cost1, &grid.right, &grid.down})
      job.shared.arrays.push_back(shared_array(grids, *plane));
  }
  return job;
}

Algorithm maxflow_algorithm(const char* name, const std::vector<Size>& sizes, bool seeds_only) {
  Workload set{name, grid_samples.front().size, {}, [=](const DataFolder& data) {
                 return maxflow_job(load_grids(data, seeds_only));
               }};
  for (const GridSample& sample : grid_samples) set.files.push_back(sample.file(seeds_only));
  set.frames = static_cast<int>(grid_samples.size());
  const auto one_grid = [=](Size size) {
    return maxflow_job({scene_energy(render_cut_scene(size, 0), !seeds_only)});
  };
  return {name, 17, sizes, rendered(one_grid), {set}};
}

struct BoxCutout {
  void run(Queue& queue, const Image<Rgb>& photo, const Image<std::uint8_t>& mask) {
    cutout.run(queue, photo, {box}, mask);
  }
  void run(Queue& queue, HostView<const Rgb> photo) { cutout.run(queue, photo, {box}); }

  Cutout cutout;
  Rect box;
};

Job cutout_job(HostImage<Rgb> pixels, Rect box) {
  const Size size = pixels.size();
  Job job = image_job<std::uint8_t>(
      size,
      [=](const Device& device) {
        return BoxCutout{{device, size}, box};
      },
      [=](const HostImage<Rgb>& photo) {
        return reference::cut_out(photo, box, {HostImage<Mark>(size)}, {});
      },
      std::move(pixels));
  job.shared.numbers = {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}};
  return job;
}

Job rendered_cutout_job(Size size) {
  CutScene scene = render_cut_scene(size, 0);
  return cutout_job(std::move(scene.photo), scene.box);
}

Job flower_job(const DataFolder& data) {
  if (!data) return rendered_cutout_job(flower_size);
  return cutout_job(data->picture(data->read_colour, flower_file, flower_size), flower_box);
}

}  // namespace

std::vector<GridEnergy> load_grids(const DataFolder& data, bool seeds_only) {
  std::vector<GridEnergy> grids;
  for (const GridSample& sample : grid_samples) {
    const int seed = static_cast<int>(grids.size());
    grids.push_back(data ? data->read_grid(data->folder / sample.file(seeds_only))
                         : scene_energy(render_cut_scene(sample.size, seed), !seeds_only));
  }
  return grids;
}

Mrf upload_energy(Queue& queue, const GridEnergy& energy) {
  return {uploaded(queue, energy.cost0), uploaded(queue, energy.cost1),
          uploaded(queue, energy.right), uploaded(queue, energy.down)};
}

std::vector<Algorithm> cut_algorithms() {
  return {maxflow_algorithm("maxflow-colour", photo_sizes, false),
          maxflow_algorithm("maxflow-seeds", {photo_sizes.front()}, true),
          {"cutout",
           4,
           photo_sizes,
           rendered(rendered_cutout_job),
           {{"cutout-flower", flower_size, {flower_file}, flower_job}}}};
}

}  // namespace bifovea::bench
