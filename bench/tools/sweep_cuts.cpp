// Times the graph cut's shapes beside the tuned one, to inform algorithms/tuning.cpp, and on larger
// grids. It reads one trial a line from standard input:
//
//   colour|seeds  enlarged|repeated  TIMES_THE_PIXELS  tuned | TILE_WIDTH TILE_HEIGHT
//       DISCHARGE_STEPS SEARCH_STEPS LAUNCH_COST FIRST_LAUNCHES DISCHARGE_SHARE BATCH_LAUNCHES
//
// For each grid it prints microseconds and launches; then the geometric mean and a checksum.
#include <cmath>
#include <iostream>
#include <sstream>

#include "algorithms/graphcut/flow_solver.hpp"
#include "bench/cut_workloads.hpp"
#include "runtime/stopwatch.hpp"

namespace bifovea::bench {
namespace {

/// Either each pixel takes its nearest one's values, or mirror images lie side by side.
GridEnergy grown(const GridEnergy& grid, bool enlarged, double times_the_pixels) {
  const Size small = grid.size();
  const double scale = std::sqrt(times_the_pixels);
  const Size size{static_cast<int>(small.width * scale), static_cast<int>(small.height * scale)};
  const auto origin = [&](int place, int length) {
    if (enlarged) return static_cast<int>(place / scale);
    return place / length % 2 == 0 ? place % length : length - 1 - place % length;
  };
  const auto grow = [&](const HostImage<std::int32_t>& plane, int spare_x, int spare_y) {
    HostImage<std::int32_t> large(size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        large(x, y) = plane(std::min(origin(x, small.width), small.width - 1 - spare_x),
                            std::min(origin(y, small.height), small.height - 1 - spare_y));
      }
    }
    return large;
  };
  return {grow(grid.cost0, 0, 0), grow(grid.cost1, 0, 0), grow(grid.right, 1, 0),
          grow(grid.down, 0, 1)};
}

void try_shape(Queue& queue, const std::vector<GridEnergy>& grids,
               const std::optional<tuning::CutShape>& shape) {
  double product = 1;
  std::string results;
  for (const GridEnergy& grid : grids) {
    const Mrf mrf = upload_energy(queue, grid);
    const graphcut::Planes planes{mrf.cost0, mrf.cost1, mrf.right, mrf.right, mrf.down, mrf.down};
    const Image<std::uint8_t> labels(queue.device(), grid.size());
    graphcut::FlowSolver solver(queue.device(), grid.size(), 4, shape);
    Cut cut;
    std::vector<double> times;
    for (int run = 0; run < (queue.device().info().kind == DeviceKind::gpu ? 11 : 1); ++run) {
      const detail::Stopwatch watch;
      cut = solver.solve(queue, planes, graphcut::Problem::mrf, labels, {});
      times.push_back(watch.milliseconds());
    }
    const double microseconds = 1000 * summarise(times).median_ms;
    product *= microseconds;
    results += detail::concat(cut.flow, image_checksum(queue.download(labels)));
    std::cout << std::lround(microseconds) << '/' << cut.launches << ' ';
  }
  std::cout << "mean " << std::lround(std::cbrt(product)) << ' ' << detail::checksum(results);
}

void sweep(const char* selector, const DataFolder& data) {
  Queue queue(Device::open(selector));
  const std::map<std::string, std::vector<GridEnergy>> samples{{"colour", load_grids(data, false)},
                                                               {"seeds", load_grids(data, true)}};
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string sample;
    std::string growth;
    double times_the_pixels = 1;
    if (!(words >> sample >> growth >> times_the_pixels) || !samples.contains(sample) ||
        times_the_pixels < 1 || (growth != "enlarged" && growth != "repeated")) {
      throw ParameterError("cannot read the trial \"" + line + '"');
    }
    tuning::CutShape given{};
    words >> given.tile.width >> given.tile.height >> given.discharge_steps >> given.search_steps >>
        given.launch_cost >> given.first_launches >> given.discharge_share >> given.batch_launches;
    std::vector<GridEnergy> grids = samples.at(sample);
    for (GridEnergy& grid : grids) grid = grown(grid, growth == "enlarged", times_the_pixels);
    std::cout << queue.device().info().id << ' ' << line << ": ";
    try {
      try_shape(queue, grids, words ? std::optional(given) : std::nullopt);
    } catch (const Error& error) {
      std::cout << error.what();
    }
    std::cout << std::endl;
  }
}

}  // namespace
}  // namespace bifovea::bench

int main(int argc, char** argv) {
  if (argc != 2 && argc != 3) {
    std::cerr << "usage: bifovea_sweep_cuts DEVICE [DATA_FOLDER] < TRIALS\n";
    return 2;
  }
  try {
    bifovea::bench::sweep(argv[1], argc == 3 ? bifovea::bench::DataFolder(argv[2]) : std::nullopt);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
