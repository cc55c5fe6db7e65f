// Stereo in ten lines: reads left.png and right.png, and writes disparity.pfm.
#include <bifovea/io.hpp>
#include <bifovea/stereo.hpp>
using namespace bifovea;

int main() {
  const auto left = to_grey(read_picture("left.png")), right = to_grey(read_picture("right.png"));
  const BlockMatchParameters search{.disparities = 64, .block = 11};
  Queue queue(Device::open());
  const auto disparity = BlockMatcher(queue.device(), left.size(), search).run(queue, left, right);
  write_disparity("disparity.pfm", to_pixels(disparity, search.invalid()));
}
