// Takes the noise out of a small grey picture, and keeps its edges:  denoise noisy.png clean.png
// Each of the 256 levels is a label. It needs about 6 KB of device memory for each pixel.
#include <bifovea/io.hpp>
#include <bifovea/many_labels.hpp>
#include <iostream>
using namespace bifovea;

namespace {

constexpr int levels = 256;

HostImage<std::uint8_t> denoised(Queue& queue, const HostImage<std::uint8_t>& noisy) {
  const Size size = noisy.size();
  LabelMinimiser minimiser(queue.device(), size, levels);
  HostArray costs({{ElementType::i32}, size, levels});
  HostImage<std::int32_t> steps({levels, levels});
  for (int level = 0; level < levels; ++level) {
    std::ranges::transform(noisy.pixels(), costs.view<std::int32_t>(level).row(0),
                           [&](int seen) { return (seen - level) * (seen - level); });
    // A step costs in proportion to its height, up to that of an edge.
    for (int other = 0; other < levels; ++other)
      steps(other, level) = 18 * std::min(std::abs(level - other), 60);
  }

  const LabelEnergy energy{queue.upload(costs),
                           queue.upload(HostArray(steps)).image<std::int32_t>()};
  const Image<std::int32_t> labels(queue.device(), size);
  const Minimum found = minimiser.run(queue, energy, labels, {.passes = 8, .cycles = 2});

  std::cout << "energy " << found.energy << '\n';
  HostImage<std::uint8_t> clean(size);
  std::ranges::copy(queue.download(labels).pixels(), clean.data());
  return clean;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw ParameterError("usage: denoise NOISY CLEAN");
  Queue queue(Device::open());
  write_picture(argv[2], denoised(queue, to_grey(read_picture(argv[1]))));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
