// Times Debian's libmaxflow on a grid file from standard input, for graphcut.py, and prints the
// median milliseconds and the flow. That library is under the GPL, so this program stands alone, is
// built only on request, and is never installed.
#include <maxflow.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>
#include <vector>

namespace {

constexpr int runs = 11;

struct Solved {
  double milliseconds;
  int flow;
};

/// Only the solve is timed, not building the graph.
Solved solve(int width, int height, const int* cost0) {
  const int pixels = width * height;
  const int* cost1 = cost0 + pixels;
  const int* weight = cost1 + pixels;
  maxflow::Graph_III graph(pixels, 2 * pixels);
  graph.add_node(pixels);
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const int pull = cost0[pixel] - cost1[pixel];
    graph.add_tweights(pixel, std::max(pull, 0), std::max(-pull, 0));
  }
  const int* vertical = weight + pixels - height;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    if (pixel % width + 1 < width) {
      graph.add_edge(pixel, pixel + 1, *weight, *weight);
      ++weight;
    }
    if (pixel + width < pixels)
      graph.add_edge(pixel, pixel + width, vertical[pixel], vertical[pixel]);
  }
  const auto start = std::chrono::steady_clock::now();
  const int flow = graph.maxflow();
  return {
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(),
      flow};
}

}  // namespace

int main() {
  int width = 0;
  int height = 0;
  int labels = 0;
  std::cin >> width >> height >> labels;
  const std::vector<int> values(std::istream_iterator<int>(std::cin), {});
  const std::ptrdiff_t pixels = std::ptrdiff_t{width} * height;
  if (labels != 2 || pixels < 1 || std::ssize(values) != 5 * pixels - width - height) {
    std::cerr << "standard input is not a grid file\n";
    return 1;
  }
  std::vector<Solved> solves(runs);
  std::ranges::generate(solves, [&] { return solve(width, height, values.data() + pixels); });
  std::ranges::sort(solves, {}, &Solved::milliseconds);
  std::cout << solves[runs / 2].milliseconds << ' ' << solves[0].flow << '\n';
  return 0;
}
