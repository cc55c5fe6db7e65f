// Stereo in the caller's own OpenCL context, queue and buffers. It writes what stereo.cpp writes.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <iostream>

#include <bifovea/io.hpp>
#include <bifovea/opencl_interop.hpp>
#include <bifovea/stereo.hpp>
using namespace bifovea;

// A GPU if there is one.
cl::Device pick_device() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  cl::Device picked;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (!picked() || device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_GPU) picked = device;
    }
  }
  return picked;
}

int main() {
  const auto left = to_grey(read_picture("left.png")), right = to_grey(read_picture("right.png"));
  const Size size = left.size();
  const std::size_t pixels = size.area(), pitch = size.width;

  // What your program has already: a context, a queue and buffers. One holds both images.
  const cl::Device card = pick_device();
  const cl::Context context(card);
  const cl::CommandQueue commands(context, card);
  const cl::Buffer pair(context, CL_MEM_READ_WRITE, 2 * pixels);
  const cl::Buffer disparity(context, CL_MEM_READ_WRITE, pixels * sizeof(std::int16_t));

  const BlockMatchParameters search{.disparities = 64, .block = 11};
  const Device device = opencl::wrap_device(context(), card());
  BlockMatcher matcher(device, size, search);
  Queue queue = opencl::wrap_queue(device, commands());

  // The queue orders your work and bifovea's: nothing waits until the end.
  commands.enqueueWriteBuffer(pair, CL_FALSE, 0, pixels, &left(0, 0));
  commands.enqueueWriteBuffer(pair, CL_FALSE, pixels, pixels, &right(0, 0));
  matcher.run(queue, opencl::wrap_image<std::uint8_t>(device, pair(), size, pitch),
              opencl::wrap_image<std::uint8_t>(device, pair(), size, pitch, /*offset=*/pixels),
              opencl::wrap_image<std::int16_t>(device, disparity(), size, 2 * pitch));
  HostImage<std::int16_t> result(size);
  commands.enqueueReadBuffer(disparity, CL_TRUE, 0, pixels * sizeof(std::int16_t), result.data());

  write_disparity("disparity.pfm", to_pixels(result, search.invalid()));
  std::cout << "matched on " << device.info().id << '\n';
}
