// Ends with every kind of object alive in a static that is older than the driver.
#include <bifovea/stereo.hpp>
#include <iostream>

namespace {

using namespace bifovea;

struct Everything {
  explicit Everything(const Device& device)
      : queue(device),
        matcher(device, size, {.disparities = 16, .block = 5}),
        input(device, size),
        output(device, size),
        pinned(device, size),
        recording(queue.record([&] { matcher.run(queue, input, input, output); })),
        event(queue.mark()) {}

  static constexpr Size size{256, 128};
  Queue queue;
  BlockMatcher matcher;
  Image<std::uint8_t> input;
  Image<std::int16_t> output;
  PinnedImage<std::int16_t> pinned;
  Recording recording;
  Event event;
};

std::optional<Everything> survivor;

}  // namespace

int main(int argc, char** argv) {
  try {
    Everything& all = survivor.emplace(Device::open(argc > 1 ? argv[1] : ""));
    all.queue.upload(HostImage<std::uint8_t>(Everything::size), all.input);
    all.queue.replay(all.recording);
    all.queue.start_download(all.output, all.pinned).wait();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
