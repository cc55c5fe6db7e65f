// Writes the benchmark's rendered stereo scene, for the demo on a machine with no real samples.
#include <iostream>

#include <bifovea/io.hpp>

#include "bench/stereo_workloads.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: bifovea_render_pair LEFT.png RIGHT.png\n";
    return 2;
  }
  try {
    const auto pair = bifovea::bench::aloe.load(std::nullopt);
    bifovea::write_png(argv[1], pair.left);
    bifovea::write_png(argv[2], pair.right);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
