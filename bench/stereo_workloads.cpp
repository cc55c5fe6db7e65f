#include "bench/stereo_workloads.hpp"

#include <bifovea/io.hpp>
#include <bifovea/stereo.hpp>

namespace bifovea::bench {
namespace {

template <class Disparity, class Matcher>
Outcome time_matcher(Queue& queue, int runs, const StereoPair& pair, Matcher& matcher,
                     Size output) {
  const Image<std::uint8_t> left(queue.device(), pair.left.size());
  const Image<std::uint8_t> right(queue.device(), pair.right.size());
  const Image<Disparity> disparity(queue.device(), output);
  queue.upload(pair.left, left);
  queue.upload(pair.right, right);
  return {time_on(queue, runs, [&] { matcher.run(queue, left, right, disparity); }),
          image_checksum(queue.download(disparity))};
}

Outcome time_dense(Queue& queue, int runs, const StereoPair& pair, int disparities) {
  BlockMatcher matcher(queue.device(), pair.left.size(),
                       {.disparities = disparities, .block = benchmark_block});
  return time_matcher<std::int16_t>(queue, runs, pair, matcher, pair.left.size());
}

Outcome time_tiles(Queue& queue, int runs, const StereoPair& pair, int disparities) {
  TileMatcher matcher(queue.device(), pair.left.size(),
                      {{benchmark_block, benchmark_block}, disparities});
  return time_matcher<std::uint16_t>(queue, runs, pair, matcher, matcher.output_size());
}

Workload workload(const char* name, const StereoSample& sample, int disparities,
                  Outcome (*time)(Queue&, int, const StereoPair&, int)) {
  return {name, {sample.left_file, sample.right_file}, [=](const DataFolder& data) -> Job {
            return [=, pair = sample.load(data)](Queue& queue, int runs) {
              return time(queue, runs, pair, disparities);
            };
          }};
}

}  // namespace

StereoPair StereoSample::load(const DataFolder& data) const {
  if (!data) return render_stereo_scene(size, disparities);
  const auto read = [&](const char* file) {
    const Picture picture = read_picture(*data / file);
    if (picture.size != size) {
      throw FileError(detail::concat((*data / file).string(), " is ", picture.size,
                                     ", but the workload is defined on ", size));
    }
    return to_grey(picture);
  };
  return {read(left_file), read(right_file)};
}

std::vector<Workload> stereo_workloads() {
  return {workload("stereo-bm-aloe", aloe, aloe.disparities, time_dense),
          workload("stereo-bm-cones", cones, cones.disparities, time_dense),
          workload("stereo-tile-aloe", aloe, benchmark_tile_disparities, time_tiles)};
}

}  // namespace bifovea::bench
