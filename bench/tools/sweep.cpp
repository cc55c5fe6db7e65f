// Times kernel shapes beside the tuned ones, to inform algorithms/tuning.cpp. It reads one trial a
// line from standard input; "tuned" stands for the numbers of the tuned shape.
//
//   bm   aloe|cones DISPARITIES BLOCK  tuned | STRIP DEPTH STRIPS BAND_ROWS NATIVE
//   tile aloe|cones DISPARITIES BLOCK  tuned | GROUP_SIZE DEPTH UNROLL_ROWS
//
// For each it prints the time of a whole call, of the matching kernel alone, and a checksum.
#include <iomanip>
#include <iostream>
#include <sstream>

#include "algorithms/stereo/match_stage.hpp"
#include "algorithms/stereo/prefilter_stage.hpp"
#include "algorithms/stereo/tile_stage.hpp"
#include "bench/stereo_workloads.hpp"
#include "bench/timing.hpp"

namespace bifovea::bench {
namespace {

struct Inputs {
  Inputs(Queue& queue, const StereoPair& pair)
      : left(queue.device(), pair.left.size()), right(queue.device(), pair.right.size()) {
    queue.upload(pair.left, left);
    queue.upload(pair.right, right);
  }

  Image<std::uint8_t> left;
  Image<std::uint8_t> right;
};

/// Each of `repeats` calls in a row, so that many repeats hide the cost of launching and waiting.
double microseconds(Queue& queue, int repeats, const std::function<void()>& enqueue) {
  const Times times = time_on(queue, least_runs, [&] {
    for (int i = 0; i < repeats; ++i) enqueue();
  });
  return 1000 * times.median_ms / repeats;
}

template <class Disparity>
void report(Queue& queue, const std::function<void()>& whole, const std::function<void()>& kernel,
            const Image<Disparity>& disparity) {
  const int repeats = queue.device().info().kind == DeviceKind::gpu ? 20 : 1;
  const Recording recording = queue.record(whole);
  std::cout << std::fixed << std::setprecision(1) << "call " << microseconds(queue, 1, whole)
            << " us, replayed " << microseconds(queue, 1, [&] { queue.replay(recording); })
            << ", kernel " << microseconds(queue, repeats, kernel) << ", "
            << image_checksum(queue.download(disparity));
}

void try_dense(Queue& queue, const Inputs& inputs, int disparities, int block,
               std::istream& words) {
  std::optional<tuning::MatchShape> shape;
  if (tuning::MatchShape given{};
      words >> given.strip >> given.depth >> given.strips >> given.band_rows >> given.native) {
    given.lanes = detail::round_up(detail::divide_up(disparities, given.depth), 4);
    shape = given;
  }
  const Device& device = queue.device();
  const BlockMatchParameters parameters{.disparities = disparities, .block = block};
  const stereo::PlaneLayout layout(inputs.left.size(), parameters);
  const stereo::PrefilterStage prefilter(device, layout, parameters);
  const stereo::MatchStage match(device, layout, parameters, shape);
  const Buffer<std::uint32_t> planes(device, layout.words());
  const Image<std::uint32_t> no_costs(device, {1, 1});
  const Image<std::int16_t> disparity(device, layout.size);
  queue.upload(HostImage<std::int16_t>(layout.size), disparity);

  const auto kernel = [&] { match.run(queue, planes, disparity, no_costs); };
  const auto whole = [&] {
    prefilter.run(queue, inputs.left, inputs.right, planes, disparity);
    kernel();
  };
  report(queue, whole, kernel, disparity);
}

void try_tile(Queue& queue, const Inputs& inputs, int disparities, int block, std::istream& words) {
  const Device& device = queue.device();
  tuning::TileShape shape{};
  if (!(words >> shape.group_size >> shape.depth >> shape.unroll_rows)) {
    shape = tuning::tile_shape(device, {block, block}, disparities);
  }
  const stereo::TileStage stage(device, {block, block}, disparities, shape);
  const Size tiles{inputs.left.size().width / block, inputs.left.size().height / block};
  const Image<std::uint16_t> disparity(device, tiles);
  queue.upload(HostImage<std::uint16_t>(tiles), disparity);
  const auto kernel = [&] { stage.run(queue, inputs.left, inputs.right, disparity); };
  report(queue, kernel, kernel, disparity);
}

void sweep(const char* selector, const DataFolder& data) {
  Queue queue(Device::open(selector));
  const std::map<std::string, Inputs> samples{{"aloe", {queue, aloe.load(data)}},
                                              {"cones", {queue, cones.load(data)}}};
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string method;
    std::string sample;
    int disparities = 0;
    int block = 0;
    if (!(words >> method >> sample >> disparities >> block) || !samples.contains(sample) ||
        (method != "bm" && method != "tile")) {
      throw ParameterError("cannot read the trial \"" + line + '"');
    }
    std::cout << queue.device().info().id << ' ' << line << ": ";
    try {
      (method == "bm" ? try_dense : try_tile)(queue, samples.at(sample), disparities, block, words);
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
    std::cerr << "usage: bifovea_sweep DEVICE [DATA_FOLDER] < TRIALS\n";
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
