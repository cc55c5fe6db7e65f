#include "bench/label_workloads.hpp"

#include "bench/noise.hpp"

namespace bifovea::bench {
namespace {

/// Each square of `cell` pixels on a side is set with probability 1/2.
HostImage<std::uint8_t> random_mask(int side, int cell) {
  HostImage<std::uint8_t> mask({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      mask(x, y) = lattice_value(x / cell, y / cell, 0) < 128 ? 0 : 255;
  }
  return mask;
}

Outcome time_labels(Queue& queue, int runs, const HostImage<std::uint8_t>& pixels) {
  const Image<std::uint8_t> mask(queue.device(), pixels.size());
  const Image<std::int32_t> labels(queue.device(), pixels.size());
  queue.upload(pixels, mask);
  Labeler labeler(queue.device(), pixels.size());
  const Times times = time_on(queue, runs, [&] { labeler.run(queue, mask, labels); });
  return {times, detail::checksum(image_checksum(queue.download(labels)) +
                                  components_checksum(labeler.components(queue)))};
}

Workload workload(int side, int cell) {
  return {"label-" + std::to_string(side), {}, [=](const DataFolder&) -> Job {
            return [mask = random_mask(side, cell)](Queue& queue, int runs) {
              return time_labels(queue, runs, mask);
            };
          }};
}

}  // namespace

std::vector<Workload> label_workloads() {
  return {workload(2048, 1), workload(8192, 4)};
}

}  // namespace bifovea::bench
