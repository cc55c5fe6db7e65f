#include "bench/stereo_workloads.hpp"

#include <bifovea/io.hpp>
#include <bifovea/stereo.hpp>

namespace bifovea::bench {
namespace {

template <class Matcher, class Disparity>
Job matching_job(Queue& queue, const StereoPair& pair, std::shared_ptr<Matcher> matcher,
                 Image<Disparity> disparity) {
  const Image<std::uint8_t> left(queue.device(), pair.left.size());
  const Image<std::uint8_t> right(queue.device(), pair.right.size());
  queue.upload(pair.left, left);
  queue.upload(pair.right, right);
  return {[=](Queue& on) { matcher->run(on, left, right, disparity); },
          [=](Queue& on) { return image_checksum(on.download(disparity)); }};
}

Job dense_job(Queue& queue, const StereoPair& pair, int disparities) {
  const BlockMatchParameters parameters{.disparities = disparities, .block = benchmark_block};
  const Size size = pair.left.size();
  return matching_job(queue, pair, std::make_shared<BlockMatcher>(queue.device(), size, parameters),
                      Image<std::int16_t>(queue.device(), size));
}

Job tile_job(Queue& queue, const StereoPair& pair, int disparities) {
  const TileMatchParameters parameters{{benchmark_block, benchmark_block}, disparities};
  const auto matcher = std::make_shared<TileMatcher>(queue.device(), pair.left.size(), parameters);
  return matching_job(queue, pair, matcher,
                      Image<std::uint16_t>(queue.device(), matcher->output_size()));
}

Workload workload(const char* name, const StereoSample& sample, int disparities,
                  Job (*make_job)(Queue&, const StereoPair&, int)) {
  return {name, {sample.left_file, sample.right_file}, [=](const DataFolder& data) -> JobMaker {
            return [=, pair = sample.load(data)](Queue& queue) {
              return make_job(queue, pair, disparities);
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
  return {workload("stereo-bm-aloe", aloe, aloe.disparities, dense_job),
          workload("stereo-bm-cones", cones, cones.disparities, dense_job),
          workload("stereo-tile-aloe", aloe, benchmark_tile_disparities, tile_job)};
}

}  // namespace bifovea::bench
