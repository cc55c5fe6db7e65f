// The C++ side of bench/python_overhead.py: median microseconds of two small calls, as JSON.
#include <algorithm>
#include <bifovea/imaging.hpp>
#include <bifovea/stereo.hpp>
#include <chrono>
#include <iostream>
#include <random>

namespace bifovea {
namespace {

constexpr Size size{64, 48};
constexpr int rounds = 3000;

/// The wait that follows each call is not timed.
double median_microseconds(Queue& queue, const std::function<void()>& call) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (int round = 0; round < rounds; ++round) {
    const Clock::time_point start = Clock::now();
    call();
    times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    queue.finish();
  }
  std::ranges::sort(times);
  return times[rounds / 2];
}

void time_calls() {
  const Device device = Device::open();
  Queue queue(device);
  HostImage<std::uint8_t> pixels(size);
  std::generate_n(pixels.data(), size.area(), std::minstd_rand());
  const HostImage<std::uint8_t> others = pixels;
  const Image<std::uint8_t> left(device, size), right(device, size), grey(device, size);
  const Image<Rgb> colour(device, size);
  const Image<std::int16_t> disparity(device, size);
  queue.upload(pixels, left);
  queue.upload(others, right);
  BlockMatcher matcher(device, size, {.disparities = 16, .block = 9});
  const GreyConverter converter(device);

  const auto time = [&](const auto& call) { return median_microseconds(queue, call); };
  std::cout << R"({"block_match host": )" << time([&] { matcher.run(queue, pixels, others); })
            << R"(, "block_match device": )"
            << time([&] { matcher.run(queue, left, right, disparity); })
            << R"(, "to_grey device": )" << time([&] { converter.run(queue, colour, grey); })
            << "}\n";
}

}  // namespace
}  // namespace bifovea

int main() try { bifovea::time_calls(); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
