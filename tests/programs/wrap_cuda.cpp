// Wraps images of each given height, with rows of 64 bytes, 1024 bytes into the fake driver's only
// allocation, and prints what became of each.
#include <bifovea/cuda_interop.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  using namespace bifovea;
  const Device device = Device::open("cuda");
  auto* pixels = reinterpret_cast<std::uint8_t*>(0x10400);  // NOLINT(performance-no-int-to-ptr)
  for (const char* height : std::span(argv, argc).subspan(1)) {
    try {
      std::cout << cuda::wrap_image(device, pixels, {64, std::stoi(height)}, 64).size() << '\n';
    } catch (const ParameterError& error) {
      std::cout << error.what() << '\n';
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
